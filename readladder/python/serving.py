"""The Python interface for the web app."""

from dataclasses import replace
from typing import Unpack

from readladder.python.api import Where, home_at
from readladder.webui.server import Server, listen


def serve(
    *,
    host: str | None = None,
    port: int | None = None,
    read_only: bool = False,
    demo: bool = False,
    **where: Unpack[Where],
) -> None:
    """Serve the search pages and the JSON API until Ctrl-C. `demo` first builds the sample.

    The operator's token is the setting web.token, or else the data folder's .operator-token.
    """
    home = home_at(**where)
    web = replace(home.settings.web, read_only=read_only or home.settings.web.read_only)
    home = replace(home, settings=replace(home.settings, web=web))
    with listen(host or web.host, web.port if port is None else port) as listener:
        if demo:
            from readladder.app.demo import build_demo

            build_demo(home)
        Server(home).run([listener])
