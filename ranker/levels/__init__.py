"""Levels: a language model's estimate, refined on the graph of pages and concepts."""
