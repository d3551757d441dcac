"""The certificate authorities that all fetching trusts."""

import os
import ssl
from collections.abc import Iterator
from pathlib import Path

import truststore

from readladder.core.errors import BadInput

_FILES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


def tls_context() -> ssl.SSLContext:
    """Trusts the system's store, such as the Keychain, and whatever the environment names."""
    context: ssl.SSLContext = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for variable, file in _named_files():
        try:
            context.load_verify_locations(file)
        except OSError:
            # Not quoted, since a path may be private and this message may reach a browser.
            raise BadInput(
                f"{variable} names no file of certificates: correct it, or unset it."
            ) from None
    return context


def _named_files() -> Iterator[tuple[str, Path]]:
    """A folder is listed, since macOS and Windows are told only of certificates that are loaded."""
    for variable in _FILES:
        if named := os.environ.get(variable):
            yield from ((variable, file) for file in _files_in(Path(named)))
    for folder in map(Path, filter(None, os.environ.get("SSL_CERT_DIR", "").split(os.pathsep))):
        if folder.is_dir():
            yield from (("SSL_CERT_DIR", file) for file in _files_in(folder))


def _files_in(path: Path) -> list[Path]:
    """The file itself, or those in the folder that are named by their hash, as OpenSSL wants."""
    return [*filter(Path.is_file, path.glob("????????.[0-9]"))] if path.is_dir() else [path]
