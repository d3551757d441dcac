"""Talking to the cluster: every request ends in a whole answer, or in an error that says why."""

import json
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from readladder.core.errors import BadInput, Unavailable
from readladder.core.settings import OpenSearchSettings
from readladder.crawler.fetch.tls import tls_context

try:
    import opensearchpy
except ImportError:
    raise Unavailable(
        "The OpenSearch index needs an optional package: "
        'in readladder\'s folder, run `pip install ".[opensearch]"`.'
    ) from None

Json = dict[str, Any]

_LONGEST_PAUSE = 5.0  # seconds
_CONNECTIONS = 40  # kept open to each node: as many as the web app has threads


class Transient(Unavailable):
    """A failure that another node, or a later try, may not have."""


class Rejected(Unavailable):
    """The cluster understood the request and said no."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"OpenSearch refused a request ({cause[:300]}): see its nodes' logs.")
        self.cause = cause


class _Unparsed(opensearchpy.JSONSerializer):
    """Term vectors are most of what the cluster ever says, and workers parse those."""

    def loads(self, s: str) -> str:
        return s


class Cluster:
    def __init__(self, settings: OpenSearchSettings) -> None:
        if not settings.hosts:
            raise Unavailable("No OpenSearch cluster is named: set opensearch.hosts.")
        self.settings = settings
        # Retries are ours. The transport only takes turns among the nodes, resting any that fail.
        self._transport = opensearchpy.Transport(
            [_node(address, settings) for address in settings.hosts],
            serializer=_Unparsed(),
            max_retries=0,
            retry_on_timeout=True,
            pool_maxsize=_CONNECTIONS,
            selector_class=_LeastRecentlyUsed,
        )

    def send_to_any_node(self, method: str, path: str, body: Json | None = None) -> Json:
        """For when someone is waiting: a failure is tried again at once, on each other node."""
        for _ in self.settings.hosts[1:]:
            try:
                return self.send(method, path, body, self.settings.search_seconds)
            except Transient:
                continue
        return self.send(method, path, body, self.settings.search_seconds)

    def send_with_backoff(self, method: str, path: str, body: Json | None = None) -> Json:
        """For a build: wait for a cluster that is busy, or is replacing a lost node."""
        backoff = self.backoff()
        while True:
            try:
                return self.send(method, path, body, self.settings.build_seconds)
            except Transient as failure:
                backoff.wait(failure)

    def backoff(self) -> "Backoff":
        return Backoff(self.settings.build_seconds)

    def send(self, method: str, path: str, body: Json | bytes | None, seconds: float) -> Json:
        """One try. Bytes are JSON Lines."""
        try:
            reply = json.loads(self.text(method, path, body, seconds))
        except ValueError:
            reply = None
        if not isinstance(reply, dict):
            raise Unavailable("What answered is not OpenSearch: check opensearch.hosts.")
        _check_whole(reply)
        return reply

    def text(self, method: str, path: str, body: Json | bytes | None, seconds: float) -> str:
        """The same, neither parsed nor checked."""
        kind = "x-ndjson" if isinstance(body, bytes) else "json"
        try:
            reply = self._transport.perform_request(
                method,
                path,
                body=json.dumps(body) if isinstance(body, dict) else body,
                timeout=seconds,
                headers={"content-type": f"application/{kind}"},
            )
        except opensearchpy.TransportError as error:
            raise _explained(error, seconds) from None
        except opensearchpy.SerializationError:
            return ""
        return str(reply)


class _LeastRecentlyUsed(opensearchpy.ConnectionSelector):
    """The node that this thread has left alone longest.

    The client's round robin counts places in a list that shrinks as nodes fail, and so skips some.
    """

    def __init__(self, opts: Any) -> None:
        super().__init__(opts)
        self._thread = threading.local()

    def select(self, connections: Any) -> Any:
        used = vars(self._thread).setdefault("used", {})
        chosen = min(connections, key=lambda connection: used.get(connection, 0))
        used[chosen] = max(used.values(), default=0) + 1
        return chosen


class Backoff:
    """Pauses that double, from the first failure until the time is up."""

    def __init__(self, seconds: float) -> None:
        self._pauses = self._doubling(seconds)

    def wait(self, failure: Unavailable) -> None:
        pause = next(self._pauses, None)
        if pause is None:
            raise failure
        time.sleep(pause)

    @staticmethod
    def _doubling(seconds: float) -> Iterator[float]:
        deadline, pause = time.monotonic() + seconds, 0.05
        while (left := deadline - time.monotonic()) > 0:
            yield min(pause, left)
            pause = min(2 * pause, _LONGEST_PAUSE)


@lru_cache(4)
def connect(settings: OpenSearchSettings) -> Cluster:
    """Builds come and go, and share their connections. Nothing is sent until it is needed."""
    return Cluster(settings)


def failure_of(status: int, error: object) -> Unavailable:
    """What a status and an error mean, whether of a whole request or of one item in it."""
    cause = " ".join("; ".join(dict.fromkeys(_causes(error))).split()) or f"HTTP {status}"
    if status == 401:
        return Unavailable(
            "OpenSearch did not accept the login: check opensearch.user and opensearch.password."
        )
    if status == 403 and "cluster_block" not in cause:
        return Unavailable(
            "OpenSearch denied permission: give opensearch.user all rights to the indexes "
            "that start with opensearch.prefix."
        )
    if status == 413:
        return Unavailable("A request was too large for OpenSearch: lower opensearch.bulk_words.")
    if (status in (408, 429) or status >= 500) and "too_many" not in cause:
        return Transient(
            f"OpenSearch is overloaded or has failed shards ({cause[:300]}): "
            "try again, and check the cluster's health."
        )
    return Rejected(cause)


def _causes(error: object) -> Iterator[str]:
    """The reasons for a failed search may quote a reader's query, so only their types are kept."""
    if isinstance(error, Mapping):
        if kind := error.get("type"):
            told = kind.startswith(("cluster_block", "illegal_argument", "validation", "mapper"))
            yield f"{kind}: {error.get('reason')}" if told else kind
        for deeper in [*error.get("root_cause", ()), error.get("caused_by")]:
            yield from _causes(deeper)


def _explained(error: opensearchpy.TransportError, seconds: float) -> Unavailable:
    if isinstance(error, opensearchpy.SSLError):
        return Unavailable(
            "No trusted TLS connection to OpenSearch could be made: check opensearch.ca_file, "
            "opensearch.certificate_file and the names in opensearch.hosts."
        )
    if isinstance(error, opensearchpy.ConnectionTimeout):
        return Transient(
            f"OpenSearch gave no answer in {seconds:g} seconds: "
            "try again, and check the cluster's load."
        )
    if isinstance(error, opensearchpy.ConnectionError):
        return Transient("OpenSearch can't be reached: start it, or check opensearch.hosts.")
    details = error.info.get("error") if isinstance(error.info, dict) else None
    return failure_of(int(error.status_code), details)


def _check_whole(reply: Json) -> None:
    """OpenSearch answers 200 with whatever it had when time ran out or a shard failed."""
    shards = reply.get("_shards", {})
    # Only a search reports `skipped`. In other replies, `total` counts replicas that lack a node.
    missing = "skipped" in shards and shards["successful"] < shards["total"]
    if missing or shards.get("failed") or reply.get("timed_out"):
        raise Transient(
            "OpenSearch answered from only part of the index: "
            "try again, and check the cluster's health."
        )


def _node(address: str, settings: OpenSearchSettings) -> Json:
    parts = urlsplit(address)
    secure, host = parts.scheme == "https", parts.hostname or ""
    try:
        port = parts.port or (443 if secure else 80)
    except ValueError:
        raise BadInput(f"{address} has no valid port: mend it in opensearch.hosts.") from None
    node: Json = {"host": host, "port": port, "url_prefix": parts.path.rstrip("/")}
    if secure:
        node |= {"use_ssl": True, "ssl_context": _tls(settings)}
    if settings.user or settings.password:
        if not (secure or _is_loopback(host)):
            raise BadInput(
                "The OpenSearch password would cross the network in the clear: "
                "use https:// in opensearch.hosts."
            )
        # urllib3 encodes a login as Latin-1, and OpenSearch reads it as UTF-8.
        node["http_auth"] = f"{settings.user}:{settings.password}".encode().decode("latin-1")
    return node


def _tls(settings: OpenSearchSettings) -> ssl.SSLContext:
    authority, certificate, key = (
        Path(file).expanduser() if file else None
        for file in (settings.ca_file, settings.certificate_file, settings.key_file)
    )
    try:
        context = ssl.create_default_context(cafile=authority) if authority else tls_context()
        if certificate:
            context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise BadInput(
            f"A TLS file can't be used ({error.strerror}): check opensearch.ca_file, "
            "opensearch.certificate_file and opensearch.key_file."
        ) from None
    return context


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
