"""docs/service.md as it stands, with this test's folders and ports in place of the server's."""

import os
import re
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

import readladder
from tests.conftest import ROOT
from tests.support.services import free_port, require, running
from tests.support.services.proxy import throwaway_certificate
from tests.support.serving import client_of, home_at, serving, tree

NAME = "ladder.school.example"


def block(start, **places):
    """The example that has this text."""
    manual = (ROOT / "docs/service.md").read_text()
    (text,) = [each for each in re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL) if start in each]
    for old, new in ({"/opt/readladder/bin": Path(sys.executable).parent} | places).items():
        text = text.replace(old, str(new))
    return text


@pytest.fixture
def proxied(copy, tmp_path):
    """A client of the service, by way of nginx."""
    require(nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), "nginx")
    inner, outer = free_port(), free_port()
    _, certificate = throwaway_certificate(tmp_path, NAME)
    places = {
        "8000": inner, "listen 443": f"listen 127.0.0.1:{outer}",
        "/etc/ssl/ladder.pem": certificate, "/etc/ssl/private/ladder.key": tmp_path / "key.pem",
    }  # fmt: skip
    spools = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ {spools} {block('proxy_pass', **places)} }}"
    )
    (copy / "config.toml").write_text(block("host_names"))
    serve = re.search("ExecStart=(.*)", block("ExecStart", **places))[1].split()
    proxy = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    environment = os.environ | {"READLADDER_DATA": str(copy)}
    trust = ssl.create_default_context(cafile=certificate)
    trust.check_hostname = False
    with (
        running(serve, inner, tmp_path / "serve.log", env=environment),
        running(proxy, outer, tmp_path / "nginx.log"),
        client_of(f"https://127.0.0.1:{outer}", verify=trust, headers={"Host": NAME}) as client,
    ):
        yield client


def test_the_operator_and_a_class_work_through_the_proxy(proxied, copy, tmp_path):
    assert proxied.get("/health").json() == {"status": "ok"}
    assert f"https://{NAME}/d/demo?q=" in proxied.get("/d/demo/opensearch.xml").text
    token, origin = (copy / ".operator-token").read_text(), {"Origin": f"https://{NAME}"}
    assert "Secure" in proxied.post("/sign-in", data={"token": token}).headers["set-cookie"]
    key = tree(proxied.get("/new")).xpath("//input[@name='key']/@value")[0]
    large = proxied.post("/new/files", data={"key": key}, files={"files": ("a", b"a" * 2_000_000)})
    assert "name a domain" in large.text
    proxied.post("/d/demo/class-code", data={"key": key, "code": "owl 4711"}, headers=origin)

    proxied.cookies.clear()
    assert proxied.get("/d/demo?q=triangle").status_code == 401
    framed = origin | {"Sec-Fetch-Dest": "iframe"}
    cookie = proxied.post("/class-code", data={"code": "owl 4711"}, headers=framed)
    assert "SameSite=None; Partitioned; Secure" in cookie.headers["set-cookie"]
    assert proxied.get("/api/domains/demo/search?q=triangle").json()["total"]
    forged = ({"X-Forwarded-For": f"127.0.1.{number}"} for number in range(40))
    assert 429 in {proxied.post("/class-code", headers=each).status_code for each in forged}

    (copy / "domains" / "traps" / "CURRENT").write_text("gone")
    failing = proxied.get("/health")
    assert (failing.status_code, failing.json()) == (503, {"status": "failing"})
    assert "triangle" not in "".join(log.read_text() for log in tmp_path.glob("*.log"))


def test_the_nightly_backup_restores_a_domain_on_a_new_server(copy, tmp_path):
    def run(start, data):
        places = {
            "/var/lib/readladder": data,
            "/var/backups/readladder": tmp_path,
            "$(date +%u)": 1,
        }
        script = block(start, **places, maths="traps")
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        environment = os.environ | {"READLADDER_DATA": str(data), "PATH": path}
        subprocess.run(["sh", "-c", script], env=environment, check=True)

    def seen(data):
        with serving(home_at(data)) as client:
            assert client.get("/d/traps").status_code == 401
            client.post("/class-code", data={"code": "owl 4711"})
            return client.get("/api/domains/traps/search?q=trap&text=true").json()["hits"]

    shutil.rmtree(copy / "domains" / "demo")
    readladder.set_class_code("traps", "owl 4711", data=copy)
    (tmp_path / "traps.1.readladder").write_text("last week's")
    run("#!/bin/sh", copy)
    run("readladder import", tmp_path / "new")
    assert seen(tmp_path / "new") == seen(copy) != []
