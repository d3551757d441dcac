"""Fitting the shipped models that need whole domains to be built. `scripts/refit` runs it."""
