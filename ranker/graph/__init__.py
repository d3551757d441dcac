"""A build's graph of pages and concepts."""
