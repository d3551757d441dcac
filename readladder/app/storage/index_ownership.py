"""Which indexes in a cluster are this data folder's to delete, and deleting them.

An owner's file is written before a domain's first index is made, and removed after its last is
gone. So a killed build's leftovers are found later, and a domain without one needs no cluster.
"""

import secrets
from hashlib import blake2b
from pathlib import Path

from readladder.app.storage.data_folder import DataFolder
from readladder.core.arrays import map_arrays, unpack_json
from readladder.core.files import write_atomically
from readladder.indexer.manifest import Manifest


def register_owner(home: DataFolder, name: str) -> str:
    """The mark that the names of the domain's indexes carry."""
    from readladder.indexer.index.opensearch.cluster import connect

    # A wrong address fails at once, and leaves no file that could never be removed.
    connect(home.settings.opensearch).send_to_any_node("GET", "/")
    file = _file(home, name)
    if not file.exists():
        file.parent.mkdir(exist_ok=True)
        write_atomically(file, secrets.token_hex(16))
    return _owner(home, name)


def owns_indexes(home: DataFolder, name: str) -> bool:
    return _file(home, name).exists()


def sync_aliases(home: DataFolder, name: str, served: Path | None) -> None:
    """Bring the cluster into line with the build that is served."""
    if not owns_indexes(home, name):
        return
    if served and _is_embedded(served):
        drop_indexes(home, name)
        return
    from readladder.indexer.index.opensearch.aliases import swap
    from readladder.indexer.index.opensearch.cluster import connect

    cluster = connect(home.settings.opensearch)
    swap(cluster, name, _owner(home, name), _index_of(served) if served else None)


def drop_indexes(home: DataFolder, name: str) -> None:
    """Delete all of the domain's indexes."""
    if not owns_indexes(home, name):
        return
    from readladder.indexer.index.opensearch.aliases import drop_all
    from readladder.indexer.index.opensearch.cluster import connect

    drop_all(connect(home.settings.opensearch), _owner(home, name))
    _file(home, name).unlink()


def _index_of(build: Path) -> str | None:
    try:
        return str(unpack_json(map_arrays(build / "index")["index"]))
    except (OSError, ValueError, LookupError):
        return None


def _is_embedded(build: Path) -> bool:
    try:
        return Manifest.load(build).backend != "opensearch"
    except (OSError, ValueError, LookupError, TypeError):
        return False  # Copies of a damaged build may be whole, and still need its index.


def _owner(home: DataFolder, name: str) -> str:
    """A copy of the data folder has the same text under another inode, so it is another owner."""
    file = _file(home, name)
    return blake2b(b"%b %d" % (file.read_bytes(), file.stat().st_ino), digest_size=8).hexdigest()


def _file(home: DataFolder, name: str) -> Path:
    # Outside the domain's folder, which is copied to other servers and goes first in a removal.
    return home.folder / "claims" / name
