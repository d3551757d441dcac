"""Levels from the graph of pages and concepts: the default method, and Zhao & Kan's."""
