"""From Markdown, in its many dialects, to a draft."""
