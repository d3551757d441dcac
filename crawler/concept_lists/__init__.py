"""Concept lists as people save them: a term a line, a table, or a book's index."""
