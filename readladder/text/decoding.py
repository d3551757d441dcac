"""Bytes as text."""

from ftfy import guess_bytes


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, Windows-1252 or Mac Roman: what editors and Excel write."""
    return guess_bytes(data)[0].removeprefix("\ufeff")
