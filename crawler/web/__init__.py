"""Finding and fetching: search providers, robots.txt, politeness and the address guard."""
