"""From a reader's words and level to a page of hits."""
