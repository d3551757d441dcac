"""Sharing the server, so that one client can't stall the others."""
