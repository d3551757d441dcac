import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement

from tests.support.services import free_port, running

ROOT = Path(__file__).parents[1]


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_works_outside_the_checkout(source, tmp_path, data_folder):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    site, port = tmp_path / "site", free_port()
    pip("install", package, "--target", site)

    command = [site / "bin" / "readladder", "demo", "--port", str(port), "--no-browser"]
    environment = {**os.environ, "PYTHONPATH": str(site)}
    with (
        running(command, port, tmp_path / "log", cwd=tmp_path, env=environment),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client,
    ):
        assert 'type="range"' in client.get("/", follow_redirects=True).text
        assert "Läsnivå" in client.get("/d/demo?ui=sv").text
        reply = client.get("/api/domains/demo/search", params={"q": "prime", "level": 1})
    hit = json.loads(reply.text)["hits"][0]
    assert str(site).encode() in (data_folder / "domains" / "demo" / "store.sqlite").read_bytes()
    assert hit["level"] < 3
    assert hit["source"] == "Model-written sample"


def test_a_users_own_modules_and_ours_do_not_meet(maths, tmp_path):
    for name in "crawler", "indexer", "ranker", "webui":
        (tmp_path / f"{name}.py").write_text("MINE = True")
    script = tmp_path / "script.py"
    script.write_text(
        "import crawler, readladder\n"
        "assert readladder.open('maths').rate('Cats sleep a lot. ' * 20).level < 3\n"
        "import readladder.webui.server, ranker, webui\n"
        "assert crawler.MINE and ranker.MINE and webui.MINE"
    )
    subprocess.run([sys.executable, script], check=True)


@pytest.mark.parametrize(
    ("python", "system", "machine", "left_out"),
    [
        ("3.14", "win32", "AMD64", set()),
        ("3.14", "darwin", "arm64", set()),
        ("3.13", "darwin", "x86_64", {"brotlicffi"}),
        ("3.14", "darwin", "x86_64", {"brotlicffi", "onnxruntime"}),
        ("3.15", "linux", "x86_64", {"onnxruntime"}),
    ],
)
def test_what_has_no_wheel_is_not_required(python, system, machine, left_out):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    there = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    marked = [each for each in map(Requirement, listed) if each.marker]
    assert {each.name for each in marked if not each.marker.evaluate(there)} == left_out
