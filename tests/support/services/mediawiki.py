"""A real MediaWiki, with Wikipedia's layout of addresses and of robots.txt."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

from tests.support.services import free_port, require, running

MEDIAWIKI = Path("/usr/share/mediawiki")

ROUTER = """<?php
$path = parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
if ($path === '/robots.txt') {
    header('Content-Type: text/plain');
    exit("User-agent: *\\nDisallow: /w/\\n");
}
if ($path !== '/w/api.php' && !str_starts_with($path, '/wiki/')) {
    http_response_code(404);
    exit;
}
$script = $path === '/w/api.php' ? 'api.php' : 'index.php';
$_SERVER['SCRIPT_NAME'] = "/w/$script";
unset($_SERVER['PATH_INFO']);
require $script;
"""

SETTINGS = """
$wgArticlePath = '/wiki/$1';
$wgExtraNamespaces = [110 => 'Wikijunior', 111 => 'Wikijunior_talk'];
$wgPingback = false;
$wgJobRunRate = 0;
$wgCacheDirectory = __DIR__ . '/cache';
$wgLocalisationCacheConf['store'] = 'array';
"""


class Wiki:
    def __init__(self, api, serving):
        self.api, self._serving, self._up = api, serving, ExitStack()

    def start(self):
        self._up.enter_context(self._serving())

    def stop(self):
        self._up.close()


@contextmanager
def mediawiki(folder, pages, language="en"):
    """Serve `pages`, wikitext by title, and give the address of the wiki's API."""
    with stoppable_mediawiki(folder, pages, language) as wiki:
        yield wiki.api


@contextmanager
def stoppable_mediawiki(folder, pages, language="en"):
    require(shutil.which("php") and MEDIAWIKI.is_dir(), "MediaWiki")
    folder.mkdir(parents=True, exist_ok=True)
    port = free_port()
    settings = folder / "LocalSettings.php"
    environment = {**os.environ, "MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    maintain(
        "install.php", "--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}",
        f"--server=http://127.0.0.1:{port}", "--scriptpath=/w", f"--lang={language}",
        "--skins=Vector", "--pass=a throwaway password", "Testwiki", "Admin",
    )  # fmt: skip
    settings.write_text(settings.read_text() + SETTINGS)
    (folder / "pages.xml").write_text(_dump(pages), encoding="utf-8")
    maintain("importDump.php", folder / "pages.xml")
    maintain("rebuildtextindex.php")
    (folder / "router.php").write_text(ROUTER)
    command = [
        "php",
        "-d",
        "opcache.enable_cli=1",
        "-S",
        f"127.0.0.1:{port}",
        folder / "router.php",
    ]
    wiki = Wiki(
        f"http://127.0.0.1:{port}/w/api.php",
        lambda: running(command, port, folder / "server.log", env=environment, cwd=MEDIAWIKI),
    )
    wiki.start()
    try:
        yield wiki
    finally:
        wiki.stop()


def _dump(pages):
    entries = "".join(
        f"<page><title>{escape(title)}</title><revision><model>wikitext</model>"
        f"<timestamp>2024-01-01T00:00:00Z</timestamp><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{entries}</mediawiki>'
