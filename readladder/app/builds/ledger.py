"""A build's ledger on disk, signed with a key that never leaves this data folder.

`check` uses its checksums to find damage. The next build reuses files only under a good signature,
because Whoosh's files hold pickles: an index from elsewhere is rebuilt, never opened.
"""

import hmac
import json
import secrets
from importlib.metadata import version
from pathlib import Path

from readladder.core.files import file_digest, write_atomically
from readladder.core.resources import shortage
from readladder.core.stages import Ledger, Made
from readladder.indexer.manifest import LAYOUT

_FILE = "ledger.json"


def write_ledger(ledger: Ledger, data_folder: Path) -> None:
    """Call it once the manifest is saved."""
    manifest = file_digest(ledger.folder / "manifest.json")
    entries = {"inputs": ledger.inputs, "stages": ledger.stages, "manifest": manifest}
    signed = entries | {"signature": _signature(entries, data_folder)}
    (ledger.folder / _FILE).write_text(json.dumps(signed, indent=1))


def read_ledger(build: Path, data_folder: Path | None = None) -> Ledger | None:
    """None if it or the manifest is damaged, or if it isn't signed by this data folder."""
    try:
        entries = json.loads((build / _FILE).read_bytes())
        signature = entries.pop("signature")
        if data_folder and not hmac.compare_digest(signature, _signature(entries, data_folder)):
            return None
        stages = {name: Made._make(made) for name, made in entries["stages"].items()}
        whole = entries["manifest"] == file_digest(build / "manifest.json")
        return Ledger(build, entries["inputs"], stages) if whole else None
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        if shortage(error):
            raise
        return None


def _signature(entries: object, data_folder: Path) -> str:
    key = data_folder / "seal.key"
    if not key.exists() or not key.stat().st_size:
        write_atomically(key, secrets.token_hex(32), 0o600)
    message = json.dumps([version("readladder"), LAYOUT, entries])
    return hmac.new(key.read_bytes(), message.encode(), "sha256").hexdigest()
