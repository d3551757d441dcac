"""A queue in which clients take turns."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple


class Client(NamedTuple):
    """A class may share one address, and then a program among them differs by its name alone."""

    address: str
    agent: str


@dataclass(eq=False)
class Turn:
    client: Client
    begun: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Lane:
    """Lets `width` requests run at once. One that takes over `lease` seconds stops counting.

    None begins while a request waits in the lane that this one comes `after`.
    """

    def __init__(self, width: int, lease: float | None = None, after: "Lane | None" = None) -> None:
        self._width, self._lease, self._after = width, lease, after
        self._followers: list[Lane] = []
        if after:
            after._followers.append(self)
        self._waiting: list[Turn] = []
        self._running: dict[Turn, asyncio.TimerHandle | None] = {}

    def join(self, client: Client) -> Turn:
        self._waiting.append(turn := Turn(client))
        self._advance()
        return turn

    def leave(self, turn: Turn) -> None:
        if turn in self._waiting:
            self._waiting.remove(turn)
        elif turn in self._running:
            if timer := self._running.pop(turn):
                timer.cancel()
            # All else that this client wants goes behind the others.
            served = turn.client
            self._waiting.sort(
                key=lambda each: (each.client.address == served.address, each.client == served)
            )
            self._advance()

    def _advance(self) -> None:
        if self._after and self._after._waiting:
            return
        loop = asyncio.get_running_loop()
        while self._waiting and len(self._running) < self._width:
            turn = self._waiting.pop(0)
            lease = self._lease
            self._running[turn] = loop.call_later(lease, self.leave, turn) if lease else None
            turn.begun.set_result(None)
        for follower in self._followers:
            follower._advance()
