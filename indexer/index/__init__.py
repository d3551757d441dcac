"""The text index: its interface, its scoring rules and its two backends."""
