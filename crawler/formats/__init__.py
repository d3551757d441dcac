"""From a file's bytes to pages, with one reader for each format."""
