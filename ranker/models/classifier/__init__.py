"""Sjöholm's (2012) classifier as a model: the Swedish one, and users' own."""
