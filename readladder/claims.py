"""Which indexes in a cluster are this data folder's to delete, and deleting them.

A claim is a file that is written before a domain's first index is made, and removed after its last
is gone. So a killed build's leftovers are found later, and a domain with no claim needs no cluster.
"""

import secrets
from hashlib import blake2b
from pathlib import Path

from indexer.manifest import Manifest
from readladder.folder import sync
from readladder.home import Home


def claim(home: Home, name: str) -> str:
    """The mark that the names of the domain's indexes carry."""
    from indexer.opensearch.cluster import connect

    # A wrong address fails at once, and leaves no claim that could never be released.
    connect(home.settings.opensearch).ask("GET", "/")
    file = _file(home, name)
    if not file.exists():
        file.parent.mkdir(exist_ok=True)
        draft = file.with_suffix(".new")
        draft.write_text(secrets.token_hex(16))
        sync(draft)
        draft.replace(file)
        sync(file.parent)
    return _owner(home, name)


def is_claimed(home: Home, name: str) -> bool:
    return _file(home, name).exists()


def settle(home: Home, name: str, served: Path | None) -> None:
    """Bring the cluster into line with the build that is served."""
    if not is_claimed(home, name):
        return
    if served and _is_embedded(served):
        release(home, name)
        return
    from indexer.opensearch.aliases import swap
    from indexer.opensearch.cluster import connect

    cluster = connect(home.settings.opensearch)
    swap(cluster, name, _owner(home, name), served.name if served else None)


def release(home: Home, name: str) -> None:
    """Delete all of the domain's indexes."""
    if not is_claimed(home, name):
        return
    from indexer.opensearch.aliases import drop_all
    from indexer.opensearch.cluster import connect

    drop_all(connect(home.settings.opensearch), _owner(home, name))
    _file(home, name).unlink()


def _is_embedded(build: Path) -> bool:
    try:
        return Manifest.load(build).backend != "opensearch"
    except (OSError, ValueError, LookupError, TypeError):
        return False  # Copies of a damaged build may be whole, and still need its index.


def _owner(home: Home, name: str) -> str:
    """A copy of the data folder has the same text under another inode, so it is another owner."""
    file = _file(home, name)
    return blake2b(b"%b %d" % (file.read_bytes(), file.stat().st_ino), digest_size=8).hexdigest()


def _file(home: Home, name: str) -> Path:
    # Outside the domain's folder, which is copied to other servers and goes first in a removal.
    return home.folder / "claims" / name
