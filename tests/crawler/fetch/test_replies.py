import gzip
import tracemalloc
import zlib

import pytest

from readladder.crawler.fetch.replies import Failure
from tests.support.fetching import get, session_with
from tests.support.services.site import Answer


def compressed(body, encoding="gzip"):
    return Answer(body, headers={"Content-Encoding": encoding})


@pytest.mark.parametrize(("pack", "name"), [(gzip.compress, "gzip"), (zlib.compress, "deflate")])
def test_a_compressed_reply_of_the_largest_size_is_read(serve, pack, name):
    site = serve({"/a": compressed(pack(b"x" * 1000), name)})
    with session_with(max_bytes=1000) as session:
        assert get(session, f"{site.url}/a").body == b"x" * 1000


def test_a_reply_over_the_cap_is_refused(serve):
    site = serve({"/a": "x" * 1001})
    with session_with(max_bytes=1000) as session, pytest.raises(Failure, match="over 1,000 bytes"):
        get(session, f"{site.url}/a")


def test_the_cap_holds_after_decompression(serve):
    site = serve({"/a": compressed(gzip.compress(bytes(40_000_000))), "/b": ""})
    with session_with(max_bytes=100_000) as session:
        get(session, f"{site.url}/b")
        tracemalloc.start()
        with pytest.raises(Failure, match="too large"):
            get(session, f"{site.url}/a")
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 4_000_000


@pytest.mark.parametrize(
    ("body", "reason"),
    [(b"not gzip", "unreadable"), (gzip.compress(b"text", mtime=0)[:-9], "broke off")],
)
def test_damaged_compression_never_passes_for_a_page(serve, body, reason):
    site = serve({"/a": compressed(body)})
    with session_with() as session, pytest.raises(Failure, match=reason):
        get(session, f"{site.url}/a")


def test_a_film_is_not_downloaded(serve):
    site = serve({"/a": Answer(bytes(1000), headers={"Content-Type": "video/mp4"}, drip=1)})
    with session_with() as session:
        assert get(session, f"{site.url}/a").body == b""
