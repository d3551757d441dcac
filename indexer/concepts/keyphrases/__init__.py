"""Key phrases, which are the concepts of a domain that has no list."""
