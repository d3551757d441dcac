"""`serve` and `demo`."""

import gc
import threading
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer

from readladder.app.domain.home import Home
from readladder.cli.common import home_of, progress_bar
from readladder.cli.output import note, say

Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, help="8000 unless set; 0 takes any free port.", metavar="N"),
]
Browser = Annotated[bool, typer.Option(help="Open the operator's link in a browser.")]


def serve(
    ctx: typer.Context,
    host: Annotated[
        str | None,
        typer.Option(help="127.0.0.1 unless set; 0.0.0.0 lets your network in.", metavar="H"),
    ] = None,
    port: Port = None,
    browser: Browser = True,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Refuse every change, and write nothing.")
    ] = False,
) -> None:
    """Serve the search pages and the JSON API."""
    home = home_of(ctx)
    web = home.settings.web
    web = replace(web, host=host or web.host, read_only=read_only or web.read_only)
    _serve(replace(home, settings=replace(home.settings, web=web)), port, browser, sample=False)


def demo(ctx: typer.Context, port: Port = None, browser: Browser = True) -> None:
    """Build a small sample domain, with no network, and serve it."""
    _serve(home_of(ctx), port, browser, sample=True)


def _serve(home: Home, port: int | None, browser: bool, sample: bool) -> None:
    import webbrowser

    from readladder.core.resources import raise_open_file_limit
    from readladder.webui.load.logs import limit_logging
    from readladder.webui.server import Server, listen, operator_token

    raise_open_file_limit()
    limit_logging()
    web = home.settings.web
    token = operator_token(home)
    # The port is taken first, so that one in use is named before any work is done.
    with listen(web.host, web.port if port is None else port) as listener:
        if sample:
            from readladder.app.builds.meaning import meaning_problem
            from readladder.app.demo import build_demo

            note("Building the sample domain from model-written pages…")
            with progress_bar() as progress:
                build_demo(home, progress)
            if problem := meaning_problem(home.build("demo"), home):
                note(str(problem))
        server = Server(home)
        host, port = listener.getsockname()[:2]
        everywhere = host in ("0.0.0.0", "::")
        here = "localhost" if host == "::" else "127.0.0.1" if everywhere else host
        readers = f"http://{f'[{here}]' if ':' in here else here}:{port}/"
        link = f"{readers}?token={token}" if token else readers
        if token:
            say(f"Your link:    {link}  (keep it to yourself: it can change things)")
        others = f"  (elsewhere, use this machine's address in place of {here})"
        say(f"For readers:  {readers}{others if everywhere else ''}")
        note("Press Ctrl-C to stop.")
        if browser:  # In a thread, since a browser that runs in the terminal doesn't return.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            gc.freeze()  # Floods of connections cause collections, which can skip the imports.
            server.run([listener])


COMMANDS = {"serve": serve, "demo": demo}
