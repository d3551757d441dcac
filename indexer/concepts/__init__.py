"""Finding concepts in text."""
