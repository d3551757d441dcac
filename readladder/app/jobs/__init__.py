"""Changes that run in a process of their own, for the web app."""
