"""A search engine for one subject at a time, with a reading-level slider."""
