"""From a PDF to a draft: letters, words, lines in reading order, and blocks."""
