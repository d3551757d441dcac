"""The page store, tokens, the text index and concept counts."""
