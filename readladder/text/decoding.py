"""Bytes as text."""

from ftfy import guess_bytes


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, Windows-1252 or Mac Roman: what editors and Excel write."""
    text, encoding = guess_bytes(data)
    if not encoding.startswith("utf"):
        # The older encodings seldom form UTF-8 by chance, so this is UTF-8 with stray bytes.
        lenient = data.decode(errors="replace")
        stray = lenient.count("\ufffd")
        if 3 * (len(lenient) - len(lenient.encode("ascii", "ignore")) - stray) >= stray:
            text = lenient
    return text.removeprefix("\ufeff")
