"""Fetching a spaCy pipeline. Only its data is unpacked: nothing is installed, and no code runs."""

import shutil
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from readladder.core.errors import OverLimit, Unavailable
from readladder.core.files import retry_if_locked
from readladder.core.settings import ClassifierSettings
from readladder.core.tasks import Progress, silent
from readladder.crawler.fetch.tls import tls_context
from readladder.ranker.models.features.pipelines import (
    identity,
    load_pipeline,
    pipelines_folder,
    require_spacy,
    tagset_of,
)

VERSION = "3.8.0"  # for the spaCy that the `parse` extra installs

_TIMEOUT = 30  # seconds without a byte
_CURE = "try again, or change `pipeline_url` under [classifiers]"


def fetch_pipeline(
    language: str, settings: ClassifierSettings, progress: Progress = silent
) -> Path:
    """The pipeline's new folder. A copy that is there already stays until the new one loads."""
    require_spacy()
    name, folder = tagset_of(language).pipeline, pipelines_folder(settings)
    release = f"{name}-{VERSION}"
    url = f"{settings.pipeline_url.rstrip('/')}/{release}/{release}-py3-none-any.whl"
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".fetching-") as scratch:
        wheel, unpacked = Path(scratch, "wheel"), Path(scratch, name, release)
        _download(url, wheel, settings.max_pipeline_bytes, progress)
        _unpack(wheel, f"{name}/{release}/", settings.max_pipeline_bytes)
        if identity(unpacked) != release:
            raise Unavailable(f"What was fetched is not the pipeline {release}: {_CURE}.")
        load_pipeline(unpacked)
        shutil.rmtree(folder / release, ignore_errors=True)
        return retry_if_locked(lambda: unpacked.rename(folder / release))


def _download(url: str, path: Path, limit: int, progress: Progress) -> None:
    try:
        with (
            httpx.stream(
                "GET", url, follow_redirects=True, timeout=_TIMEOUT, verify=tls_context()
            ) as reply,
            path.open("wb") as file,
        ):
            if reply.status_code != httpx.codes.OK:
                raise Unavailable(f"{reply.url.host} answered {reply.status_code}: {_CURE}.")
            total = int(reply.headers.get("content-length", 0))
            _check_size(total, limit)
            for chunk in reply.iter_bytes():
                _check_size(file.tell() + len(chunk), limit)
                file.write(chunk)
                progress("Fetching", file.tell(), total or None)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Unavailable(f"The pipeline could not be fetched ({error}): {_CURE}.") from None


def _unpack(wheel: Path, prefix: str, limit: int) -> None:
    try:
        with zipfile.ZipFile(wheel) as archive:
            members = [each for each in archive.infolist() if each.filename.startswith(prefix)]
            _check_size(sum(member.file_size for member in members), limit)
            archive.extractall(wheel.parent, members)
    except (zipfile.BadZipFile, zlib.error):
        raise Unavailable(f"What was fetched is not a whole pipeline: {_CURE}.") from None


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise OverLimit(
            f"The pipeline is over {limit:,} bytes: raise `max_pipeline_bytes` under [classifiers]."
        )
