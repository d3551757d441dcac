"""Turning answers into HTML."""
