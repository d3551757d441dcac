"""The SQLite file that holds what a domain cannot recompute."""
