"""A domain on disk: finding it, opening its build, and locking it for a change."""
