"""Finding the sentences and sections that explain a term."""
