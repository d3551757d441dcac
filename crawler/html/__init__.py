"""Web pages: their main text, their metadata, and the notices that stand in for them."""
