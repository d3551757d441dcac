"""Search services that turn a concept into URLs."""
