"""A real OpenSearch cluster on loopback, with its data in a temporary folder."""

import json
import os
import pwd
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.support.services import INSTALLED, free_port, require

PREFIX = INSTALLED / "opensearch"
HOME = PREFIX / "libexec" / "opensearch"

QUICK_START = ("-Xms512m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
FULL_SPEED = ("-Xms2g", "-Xmx2g", "-XX:+UseG1GC")


@dataclass(frozen=True)
class Node:
    name: str
    url: str
    process: subprocess.Popen
    log: Path

    def send_to_any_node(self, method, path, body=None):
        reply = httpx.request(method, self.url + path, json=body, timeout=120, trust_env=False)
        return reply.raise_for_status().json()

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def opensearch(size=1, jvm=QUICK_START, timeout=240):
    """The nodes of a new cluster, once all of them have joined it."""
    require(HOME.is_dir(), "OpenSearch")
    ports = {f"node{number}": (free_port(), free_port()) for number in range(size)}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="opensearch-")))
        folder.chmod(0o755)
        nodes = []
        for name in ports:
            nodes.append(_start(folder / name, ports, jvm))
            stack.callback(nodes[-1].kill)
        deadline = time.monotonic() + timeout
        for node in nodes:
            while not _has_joined(node, size):
                if node.process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"OpenSearch did not start:\n{node.log.read_text()[-3000:]}")
                time.sleep(0.3)
        yield nodes


def _start(home, ports, jvm):
    """Each node gets a home of its own, since the installed one lacks folders and is read-only."""
    http, transport = ports[home.name]
    for name in ("config", "data", "logs", "plugins", "extensions", "tmp"):
        (home / name).mkdir(parents=True)
    for name in ("agent", "bin", "lib", "modules"):
        (home / name).symlink_to(HOME / name)
    shutil.copy(HOME / "config" / "log4j2.properties", home / "config")
    options = [*jvm, f"-Djava.io.tmpdir={home / 'tmp'}", "-javaagent:agent/opensearch-agent.jar"]
    (home / "config" / "jvm.options").write_text("\n".join(options))
    settings = {
        "node.name": home.name,
        "network.host": "127.0.0.1",
        "http.port": http,
        "transport.port": transport,
        "discovery.seed_hosts": [f"127.0.0.1:{port}" for _, port in ports.values()],
        "cluster.initial_cluster_manager_nodes": list(ports),
        "cluster.routing.allocation.disk.threshold_enabled": False,
    }
    (home / "config" / "opensearch.yml").write_text(json.dumps(settings, indent=2))

    user = {}
    if os.getuid() == 0:  # OpenSearch refuses to run as root.
        nobody = pwd.getpwnam("nobody")
        user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        for path in [home, *home.iterdir(), *home.glob("config/*")]:
            os.lchown(path, nobody.pw_uid, nobody.pw_gid)
    environment = {
        "PATH": os.defpath,
        "OPENSEARCH_JAVA_HOME": str(PREFIX / "lib" / "jvm"),
        "OPENSEARCH_TMPDIR": str(home / "tmp"),
    }
    log = home / "output.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [home / "bin" / "opensearch"],
            cwd=home, env=environment, stdout=output, stderr=subprocess.STDOUT, **user,
        )  # fmt: skip
    return Node(home.name, f"http://127.0.0.1:{http}", process, log)


def _has_joined(node, size):
    try:
        return (
            node.send_to_any_node("GET", "/_cluster/health?timeout=1s")["number_of_nodes"] == size
        )
    except httpx.HTTPError:
        return False
