"""Sjöholm (2012): the probability that a text is easy to read."""
