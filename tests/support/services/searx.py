"""A real searx, the parent of SearXNG, whose engines are wikis on loopback."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.support.services import free_port, require, running

EXAMPLE = Path("/usr/share/doc/searx/examples/settings.yml")

ENGINE = """  - name: {name}
    engine: mediawiki
    shortcut: {name}
    base_url: {wiki}
    safesearch: {safe}
    search_type: text
    number_of_results: 3
    timeout: 20
    enable_http: true

"""


@contextmanager
def searx(folder, *safe, unsafe=()):
    """Give the server's address. Each wiki's API is an engine, with three results to a page."""
    require(shutil.which("searx-run") and EXAMPLE.exists(), "searx")
    folder.mkdir(parents=True, exist_ok=True)
    port = free_port()
    engines = "engines:\n" + "".join(
        ENGINE.format(name=f"wiki{number}", wiki=api.removesuffix("w/api.php"), safe=api in safe)
        for number, api in enumerate([*safe, *unsafe])
    )
    settings, replaced = re.subn(
        r"(?ms)^engines:.*?(?=^locales:)", engines, EXAMPLE.read_text(encoding="utf-8")
    )
    assert replaced == 1, "The example's own engines would search the web."
    settings = settings.replace("port : 8888", f"port : {port}").replace("ultrasecretkey", "tests")
    (folder / "settings.yml").write_text(settings, encoding="utf-8")
    environment = {**os.environ, "SEARX_SETTINGS_PATH": str(folder / "settings.yml")}
    with running(["searx-run"], port, folder / "server.log", env=environment):
        yield f"http://127.0.0.1:{port}"
