"""How hard pages and concepts are, and ranking by relevance and level together."""
