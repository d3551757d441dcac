"""Concepts: finding them in pages, and what a build knows about each."""
