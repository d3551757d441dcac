"""The names of a domain's indexes, and the swap that puts a new one in the old one's place.

    PREFIX-DOMAIN-OWNER-BUILD      made by that build, and kept by later ones with the same pages
    PREFIX-DOMAIN-OWNER            the alias of the published one
    PREFIX-DOMAIN-OWNER-previous   the alias of the one before, kept for readers that lag behind

Only the indexes with the owner's mark are ever listed, so no other can be changed.
"""

import re

from readladder.indexer.index.opensearch.cluster import Cluster, Json


def alias_name(prefix: str, domain: str, owner: str) -> str:
    return f"{prefix}-{re.sub(r'[^a-z0-9-]', '_', domain)}-{owner}"


def swap(cluster: Cluster, domain: str, owner: str, wanted: str | None) -> None:
    """Point the alias at this index, and drop those that no reader needs, in one step.

    If it is unknown or is not here, the aliases stay and only leftovers go.
    """
    alias = alias_name(cluster.settings.prefix, domain, owner)
    indexes = _owned(cluster, owner)
    holders = {
        name.partition(owner)[2]: index for index, names in indexes.items() for name in names
    }
    current, previous = holders.get(""), holders.get("-previous")
    served = wanted if wanted in indexes else current
    if served != current:
        current, previous = served, current
    actions: list[Json] = []
    for index, names in indexes.items():
        due = {current: alias, previous: f"{alias}-previous"}.get(index)
        if due is None:
            actions.append({"remove_index": {"index": index}})
        elif names != [due]:
            actions += [{"remove": {"index": index, "alias": n}} for n in names if n != due]
            actions.append({"add": {"index": index, "alias": due}})
    _apply(cluster, actions)


def drop_all(cluster: Cluster, owner: str) -> None:
    _apply(cluster, [{"remove_index": {"index": index}} for index in _owned(cluster, owner)])


def _owned(cluster: Cluster, owner: str) -> dict[str, list[str]]:
    """The owner's indexes under any prefix, each with those of its aliases that are the owner's."""
    listed = cluster.send_to_any_node("GET", f"/*-{owner}-*/_alias?expand_wildcards=all")
    return {
        index: [name for name in entry["aliases"] if f"-{owner}" in name]
        for index, entry in listed.items()
        if f"-{owner}-" in index  # The pattern also finds an index by way of its alias.
    }


def _apply(cluster: Cluster, actions: list[Json]) -> None:
    if actions:
        cluster.send_with_backoff("POST", "/_aliases", {"actions": actions})
