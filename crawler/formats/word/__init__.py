"""From a Word file to a draft."""
