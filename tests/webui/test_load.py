"""One client can't stall the others."""

import asyncio
import errno
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from readladder.core.errors import WorkerDied
from readladder.ranker.search import engine
from readladder.webui.load import connections
from readladder.webui.load.lanes import Client, Lane
from readladder.webui.load.logs import RateLimit
from tests.support.serving import BEARER, TOKEN, connect, eventually, home_at, serving, text_at

SEARCH = "/api/domains/demo/search"


def post(path, length, *headers):
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Length: {length}", *headers]
    return "\r\n".join([*lines, "", "{"]).encode()


def is_closed(connection, wait=60):
    connection.settimeout(wait)
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True
    except TimeoutError:
        return False


def test_a_large_request_gets_the_same_answer_from_another_process(client, monkeypatch):
    small = client.get(SEARCH, params={"q": "number", "limit": 100}).json()
    monkeypatch.delattr(engine, "search")
    large = client.get(SEARCH, params={"q": "number", "limit": 10_000})
    assert large.json() == small
    assert large.headers["referrer-policy"] == "no-referrer"
    assert client.get(SEARCH, params={"q": "number", "limit": 10**6}).status_code == 400
    text = {"text": "A cat sat on the mat all day. " * 400}
    assert "Level" in text_at(client.post("/d/demo/rate", data=text))


def test_a_large_request_that_is_given_up_is_a_503(client, monkeypatch):
    def die(*_):
        raise WorkerDied("It died.")

    monkeypatch.setattr("readladder.core.workers.Workers._run", die)
    reply = client.get(SEARCH, params={"limit": 10_000}, headers=BEARER)
    assert (reply.status_code, "max_request_seconds" in reply.text) == (503, True)


@pytest.fixture
def crowded(built, monkeypatch):
    """A client of a server whose searches are held up, their queries, and what releases them."""
    asked, go_on, search = [], threading.Event(), engine.search

    def held_search(build, query, *rest, **options):
        asked.append(query)
        go_on.wait(60)
        return search(build, query, *rest, **options)

    monkeypatch.setattr(engine, "search", held_search)
    monkeypatch.setattr("readladder.webui.load.admission._LEASE", 60)
    with serving(home_at(built, max_connections=60)) as client, ThreadPoolExecutor(2) as threads:
        busy = [threads.submit(client.get, f"{SEARCH}?q=first") for _ in range(2)]
        eventually(lambda: len(asked) == 2)
        yield client, asked, go_on.set
        assert all(reply.result().is_success for reply in busy)


def ask(client, query):
    return connect(client, f"GET {SEARCH}?q={query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())


def catch_up(client):
    """A change waits for no turn, so its reply shows that the server has read what came before."""
    for _ in range(10):
        assert client.delete("/api/domains/none", headers=BEARER).status_code == 404


def test_abandoned_requests_are_never_run(crowded):
    client, asked, release = crowded
    for _ in range(45):
        ask(client, "gone").close()
    catch_up(client)
    release()
    assert client.get(f"{SEARCH}?q=next").is_success
    assert asked == ["first", "first", "next"]


def test_idle_connections_push_out_no_request_that_waits_for_its_turn(crowded):
    client, _, release = crowded
    with ask(client, "prime") as reader, ExitStack() as stack:
        catch_up(client)
        idle = [stack.enter_context(connect(client, b"GET")) for _ in range(100)]
        assert is_closed(idle[0])
        release()
        assert reader.recv(12) == b"HTTP/1.1 200"


def test_addresses_take_turns_and_so_do_programs_behind_one_address():
    async def order(clients):
        lane, served = Lane(1), []
        turns = [lane.join(client) for client in clients]
        while turns:
            (turn,) = [each for each in turns if each.begun.done()]
            served.append(turn.client)
            turns.remove(turn)
            lane.leave(turn)
        return served

    script, pupil, other = Client("a", "script"), Client("a", "browser"), Client("b", "browser")
    served = asyncio.run(order([script] * 20 + [pupil] * 2 + [other] * 2))
    assert served[:6] == [script, other, pupil, other, script, pupil]


def test_cards_wait_while_any_search_does():
    async def begun():
        searches, reader = Lane(1), Client("a", "b")
        cards = Lane(1, after=searches)
        first, _, card = searches.join(reader), searches.join(reader), cards.join(reader)
        before = card.begun.done()
        searches.leave(first)
        return before, card.begun.done()

    assert asyncio.run(begun()) == (False, True)


def test_a_request_that_hangs_gives_up_its_place():
    async def follow():
        lane = Lane(1, lease=0.01)
        lane.join(Client("a", ""))
        second = lane.join(Client("b", ""))
        assert not second.begun.done()
        await asyncio.wait_for(second.begun, 60)

    asyncio.run(follow())


def test_clients_that_never_finish_are_dropped_quietly(built, monkeypatch, caplog):
    monkeypatch.setattr(connections, "PATIENCE", 0.5)
    monkeypatch.setattr("readladder.webui.server.PATIENCE", 1)  # the kernel's
    beginnings = [
        b"", b"GET / HTTP/1.1\r\nHos", post("/api/domains/demo/rating", 1000),
        post("/sign-in", 1000), post("/api/domains", 1000, f"Authorization: Bearer {TOKEN}"),
    ]  # fmt: skip
    with serving(home_at(built)) as client, ExitStack() as stack:
        stalled = [stack.enter_context(connect(client, each)) for each in beginnings]
        assert all(map(is_closed, stalled))
    assert not caplog.records


def test_the_longest_idle_connection_makes_room_for_a_reader(built):
    with serving(home_at(built, max_connections=4)) as client, ExitStack() as stack:
        # Linux keeps a connection that has sent nothing from the server.
        idle = [stack.enter_context(connect(client, b"GET")) for _ in range(4)]
        assert client.get(f"{SEARCH}?q=prime").is_success
        assert [is_closed(each, 0.2) for each in idle] == [True, False, False, False]


def test_unfinished_bodies_hold_only_so_much_memory(built, monkeypatch):
    monkeypatch.setattr(connections, "_MOST_HELD", 250_000)
    with serving(home_at(built)) as client, ExitStack() as stack:
        senders = [stack.enter_context(connect(client, post("/sign-in", 10**6))) for _ in range(5)]
        for sender in senders:
            with suppress(ConnectionError):
                sender.sendall(b" " * 100_000)
        eventually(lambda: sum(is_closed(each, 0.01) for each in senders) == 3, timeout=15)


@pytest.mark.parametrize("error", [OSError(errno.EMFILE, "Too many open files"), MemoryError()])
def test_a_shortage_is_not_called_damage_and_passes(copy, monkeypatch, cli, error):
    def fail(_):
        raise error

    monkeypatch.setenv("READLADDER_DATA", str(copy))
    with serving(home_at(copy)) as client:
        with monkeypatch.context() as patch:
            patch.setattr("readladder.core.arrays.map_file", fail)
            reply = client.get(f"{SEARCH}?q=prime", headers=BEARER)
            said = [
                reply.text,
                cli("search", "demo", "x").refusal(),
                cli("check", "demo").refusal(),
            ]
        assert reply.status_code == 503
        assert all("close other programs" in each and "damage" not in each for each in said)
        assert client.get(f"{SEARCH}?q=prime").is_success


def test_the_log_says_a_thing_once_and_only_so_many_things(monkeypatch):
    def passed(messages):
        return sum(log.filter(logging.makeLogRecord({"msg": each})) for each in messages)

    log = RateLimit()
    monkeypatch.setattr("readladder.webui.load.logs.monotonic", lambda: 0)
    assert (passed(["same"] * 100), passed(map(str, range(100)))) == (1, 19)
    monkeypatch.setattr("readladder.webui.load.logs.monotonic", lambda: 60)
    assert passed(["same"]) == 1
