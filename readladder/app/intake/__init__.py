"""From what the operator gives to pages and concepts in the store."""
