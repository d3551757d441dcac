"""Filling a domain from the web: seeding, crawling and refreshing."""
