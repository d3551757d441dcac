"""The default text index: Whoosh segments, with their postings laid out as arrays."""
