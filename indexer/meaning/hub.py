"""One file of a model on Hugging Face's hub: from the hub's cache, or downloaded into it."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from readladder.core.errors import BadInput, Unavailable


class NoAnswer(Unavailable):
    """The hub neither answered nor refused, so asking it again would mean waiting again."""


def hub_file(name: str, file: str, offline: bool) -> Path | None:
    """None if the repository, which may end in @revision, has no such file or gives none."""
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # That transfer would bypass `our_client`.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download  # slow to import, and a search seldom needs it

    repository, _, revision = name.partition("@")
    try:
        return Path(
            hf_hub_download(repository, file, revision=revision or None, local_files_only=offline)
        )
    except Unavailable:
        raise
    except Exception:  # It raises its transport's errors as well as its own, with no common base.
        return None


@contextmanager
def our_client() -> Iterator[None]:
    """Meanwhile, the hub trusts what the crawler does, such as a school's proxy, and tries once."""
    from huggingface_hub import get_session, set_client_factory

    from readladder.crawler.fetch.tls import tls_context

    try:
        context = tls_context()
    except BadInput as error:
        raise Unavailable(str(error).rstrip(".")) from None
    # The client's class differs between the hub's versions, and its hooks enforce HF_HUB_OFFLINE.
    usual = get_session()

    trusting = partial(
        type(usual), event_hooks=usual.event_hooks, timeout=usual.timeout, verify=context,
        follow_redirects=True,
    )  # fmt: skip

    def impatient() -> Any:
        client: Any = trusting()
        client.send = partial(_send_once, client.send)
        return client

    set_client_factory(impatient)
    try:
        yield
    finally:
        set_client_factory(trusting)  # A program that imports us may use the hub too.


def _send_once(send: Any, request: Any, **options: Any) -> Any:
    """Fail with an error of ours, since the hub would retry its own for six minutes.

    The request's timeout holds for the whole wait. A socket's holds for each of a host's addresses.
    """
    reply: Future[Any] = Future()

    def ask() -> None:
        try:
            reply.set_result(send(request, **options))
        except Exception as error:
            reply.set_exception(error)

    seconds, host = request.extensions["timeout"]["read"], request.url.host
    threading.Thread(target=ask, daemon=True).start()
    with suppress(TimeoutError):
        if not (error := reply.exception(seconds)):
            return reply.result()
        if "Timeout" not in type(error).__name__:
            raise Unavailable(f"{host} can't be reached ({str(error).rstrip('.')})")
    raise NoAnswer(f"{host} gave no answer in {seconds:g} s, as when a firewall blocks it")
