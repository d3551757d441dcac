"""Zhao & Kan (2010) as published, and the measures that compare methods."""
