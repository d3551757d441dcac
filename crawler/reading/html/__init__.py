"""Web pages: their main text, what they say of themselves, and why some give no page."""
