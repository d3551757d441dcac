"""From URLs to bytes, with one module for each policy."""
