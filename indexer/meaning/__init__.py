"""Search by meaning: the sentence model, the passages that it encodes, and their vectors."""
