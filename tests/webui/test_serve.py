"""`serve` and `demo` as programs."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from readladder.cli.main import main
from tests.support.serving import client_of, connect, eventually, text_at


@contextmanager
def program(log, *arguments, open_files=None, **environment):
    """Gives the operator's link, and stops the program with Ctrl-C."""
    command = [sys.executable, "-m", "readladder", *arguments, "--port", "0"]
    if open_files:
        command = ["sh", "-c", f'ulimit -n {open_files} && exec "$@"', "sh", *command]
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | environment
        )
    try:
        eventually(lambda: "Ctrl-C" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield re.search(r"http://\S+", log.read_text())[0]
    finally:
        process.send_signal(signal.SIGINT)
        code = process.wait()
    assert code == 0
    assert "Traceback" not in log.read_text()


def test_demo_builds_the_sample_opens_its_link_and_logs_no_query(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    with program(tmp_path / "log", "demo", BROWSER=str(browser)) as link:
        assert link.startswith("http://127.0.0.1:")
        assert eventually(lambda: opened.exists() and opened.read_text()).strip() == link
        with client_of(link.split("?")[0], follow_redirects=True) as client:
            assert "Manage" in text_at(client.get(link), "//nav")
            assert "Level" in text_at(client.get("/d/demo?q=triangle"), "//li[@class='hit']")
            assert client.get("/d/demo?q=triangle&level=9").status_code == 400
    assert "triangle" not in (tmp_path / "log").read_text()


def test_the_classroom_recipe(built, tmp_path):
    """Readers come by the machine's address or a listed name, and can only read."""
    config = tmp_path / "config.toml"
    config.write_text('[web]\nhost_names = ["ladder.school.example"]\nstart_level = 2\n')
    arguments = ["--config", config, "serve", "--host", "0.0.0.0", "--no-browser"]
    with program(tmp_path / "log", *arguments, READLADDER_DATA=str(built)) as link:
        # Loopback too, but an address that a server on 127.0.0.1 would not answer at.
        other = "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"
        with client_of(link.split("?")[0].replace("127.0.0.1", other)) as pupil:
            for headers in ({}, {"Host": "ladder.school.example"}):
                assert "2 Easy" in text_at(pupil.get("/d/demo", headers=headers), "//output")
                assert pupil.delete("/api/domains/demo", headers=headers).status_code == 401
            assert pupil.get("/d/demo", headers={"Host": "other.example"}).status_code == 400


def test_a_port_in_use_is_named_before_any_work(capsys, data_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["demo", "--no-browser", "--port", str(port)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert f"port {port} (the port is already in use)" in line
    assert not (data_folder / "domains").exists()


def test_a_hundred_domains_and_idle_connections_fit_in_256_open_files(built, tmp_path):
    names, data = [f"subject{number}" for number in range(100)], tmp_path / "data"
    for name in names:
        shutil.copytree(built / "domains" / "traps", data / "domains" / name, copy_function=os.link)
    log, options = tmp_path / "log", {"open_files": 256, "READLADDER_DATA": str(data)}
    with program(log, "serve", "--no-browser", **options) as link, ExitStack() as stack:
        client = stack.enter_context(client_of(link.split("?")[0]))
        assert "Not ready" not in text_at(client.get("/domains"))
        for _ in range(400):
            stack.enter_context(connect(client))
        for _ in range(50):
            stack.enter_context(connect(client, b"not a request\r\n\r\n"))
        for name in names:
            assert client.get(f"/api/domains/{name}/search?q=trap").json()["total"]
    assert len(log.read_text().splitlines()) < 8
