"""The one client that `benchmarks.readers` sets beside a class, on the class's own address.

    python -m benchmarks.greedy PORT DOMAIN SECONDS QUERY...

All at once, it keeps 1,000 idle connections and 50 unfinished bodies open, abandons 45 searches for
10,000 hits each second, and sends what isn't HTTP. It also waits for such searches, and for the
ratings of long texts, one after another. What the server closes, it opens again a second later.
"""

import asyncio
import json
import random
import sys
from collections import Counter
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlencode

from readladder.core.resources import raise_open_file_limit


async def main(port, domain, seconds, queries):
    answers = Counter()

    def search():
        query = urlencode({"q": " ".join(random.sample(queries, 2)), "limit": 10_000})
        return head(f"GET /api/domains/{domain}/search?{query}", 0)

    def rating(missing=0):
        body = json.dumps({"text": "The sum of two odd numbers is even. " * 2500}).encode()
        return head(f"POST /api/domains/{domain}/rating", len(body) + missing) + body

    @asynccontextmanager
    async def sent(request):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write(request)
            yield reader
        finally:
            writer.close()

    async def hold(request):
        async with sent(request) as reader:
            await reader.read()
        await asyncio.sleep(1)

    async def abandon():
        async with sent(search()):
            await asyncio.sleep(1)

    async def wait_for(name, request):
        async with sent(request) as reader:
            answers[name, (await reader.read())[9:12].decode() or "dropped"] += 1

    async def repeat(action):
        await asyncio.sleep(random.random())
        while True:
            with suppress(ConnectionError):
                await action()

    actions = [
        *[lambda: hold(b"")] * 1000,
        *[lambda: hold(rating(missing=1))] * 50,
        *[lambda: hold(b"not a request\r\n\r\n")] * 10,
        *[abandon] * 45,
        lambda: wait_for("searches", search()),
        lambda: wait_for("ratings", rating()),
    ]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*map(repeat, actions)), float(seconds))
    print("The greedy client's own replies:", dict(answers), file=sys.stderr)


def head(line, length):
    headers = f"Content-Type: application/json\r\nContent-Length: {length}\r\nConnection: close"
    return f"{line} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n".encode()


if __name__ == "__main__":
    raise_open_file_limit()
    port, domain, seconds, *queries = sys.argv[1:]
    asyncio.run(main(int(port), domain, seconds, queries))
