"""Words, sentences, word frequency and TeX, with one record for each language."""
