"""Domains on disk: their folders and files, and holding one for a change."""
