"""Readability as the probability of being easy to read, after Sjöholm (2012)."""
