"""Making and publishing a domain's build."""
