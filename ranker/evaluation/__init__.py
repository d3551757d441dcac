"""The experiments and tables of Zhao & Kan (2010) and Sjöholm (2012)."""
