"""The default text index: Whoosh segments, and their postings laid out as arrays to search."""
