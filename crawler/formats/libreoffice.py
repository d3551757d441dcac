"""LibreOffice, where it is installed: it converts older formats, and draws diagrams."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from readladder.crawler.draft import Skipped
from readladder.crawler.outcome import Reason

_SECONDS = 120
_FOLDERS = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")
# Naming the filter keeps a file from being read as anything but what it claims to be.
_FILTERS = {
    "doc": "MS Word 97",
    "rtf": "Rich Text Format",
    "docx": "MS Word 2007 XML",
    "ppt": "MS PowerPoint 97",
    "odp": "impress8",
    "pptx": "Impress MS PowerPoint 2007 XML",
}
# A file may neither run a macro nor bring in what it links to.
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
</item></oor:items>"""


def program() -> str | None:
    return shutil.which("soffice", path=os.pathsep.join([*os.get_exec_path(), *_FOLDERS]))


def converted(data: bytes, kind: str, wanted: str) -> bytes:
    """The file as another kind. Both are named by their suffixes. Raises Skipped."""
    if not (soffice := program()):
        cure = f"install it, or save the file as .{wanted}"
        raise Skipped(Reason.UNSUPPORTED, f".{kind} files are read through LibreOffice; {cure}")
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        source, profile = Path(name, f"file.{kind}"), Path(name, "profile")
        source.write_bytes(data)
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS)
        _run(
            [
                soffice, f"-env:UserInstallation={profile.as_uri()}", "--headless",
                f"--infilter={_FILTERS[kind]}", "--convert-to", wanted, "--outdir", name,
                str(source),
            ]
        )  # fmt: skip
        if not (result := source.with_suffix(f".{wanted}")).exists():
            detail = f"it is damaged or locked; open it, and save it as .{wanted}"
            raise Skipped(Reason.UNREADABLE, detail)
        return result.read_bytes()


def _run(command: list[str]) -> None:
    """The command only starts the program, so a time limit has to end its children too."""
    silent = subprocess.DEVNULL
    with psutil.Popen(command, stdin=silent, stdout=silent, stderr=silent) as process:
        try:
            process.wait(_SECONDS)
        except psutil.TimeoutExpired:
            for each in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
