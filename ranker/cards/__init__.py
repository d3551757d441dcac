"""The answer card: the passage that answers a question, with its sentence marked."""
