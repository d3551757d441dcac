"""The tables that a search reads beside the index: concept names and the vocabulary."""
