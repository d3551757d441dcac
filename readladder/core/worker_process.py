"""The program that `Workers` starts. It runs pickled tasks until its input closes."""

import faulthandler
import os
import pickle
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO

from readladder.core.workers import collect_seldom, give_way


def main() -> None:
    give_way(10)  # to searches
    collect_seldom()
    # The pipes move out of the way of whatever a library prints or reads.
    source, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    tasks: SimpleQueue[tuple[bytes, float]] = SimpleQueue()
    threading.Thread(target=_listen, args=[source, tasks], daemon=True).start()
    while True:
        reply = _reply(*tasks.get(), nowhere)
        try:
            pickle.dump(reply, replies)
            replies.flush()
        except OSError:
            os._exit(0)


def _listen(source: BinaryIO, tasks: SimpleQueue[tuple[bytes, float]]) -> None:
    """However the parent ends, its pipe closes, and that ends this process even in mid-task."""
    try:
        while True:
            tasks.put(pickle.load(source))
    finally:
        os._exit(0)


def _reply(pickled: bytes, seconds: float, nowhere: int) -> bytes:
    try:
        task = pickle.loads(pickled)
        # Unlike a Python thread, this watchdog also ends a task that is stuck in C with the GIL.
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        return pickle.dumps((task(), None))
    except Exception as error:
        error.add_note("In a worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        try:
            return pickle.dumps((None, error))
        except Exception:
            return pickle.dumps((None, RuntimeError(repr(error))))
    finally:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()
