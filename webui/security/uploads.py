"""A form with files, which go to disk as they arrive. Nothing is written before its key is seen."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO, Annotated

from fastapi import Depends, HTTPException, Request
from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from readladder.app.jobs.batches import Batch
from readladder.webui.security.access import MOST_FIELDS, check_form, operator_only
from readladder.webui.site import site_of

_STREAMED = ("files", "folder")  # Any other field is small, and is held in memory.
_LONGEST_NAME = 1000  # characters
_BROKEN = "The form did not arrive whole, so nothing was changed. Send it again."


@dataclass(frozen=True)
class Uploaded:
    form: FormData
    batch: Batch | None  # with the files of an earlier try, if the field `kept` names them


@dataclass
class _Receiver:
    request: Request
    fields: list[tuple[str, str | UploadFile]] = field(default_factory=list)
    batch: Batch | None = None
    names: list[str] = field(default_factory=list)
    whole: bool = False
    sink: IO[bytes] = field(default_factory=BytesIO)
    _headers: bytearray = field(default_factory=bytearray)
    _name: str = ""
    _filename: str = ""
    _held: int = 0

    def parser(self, boundary: bytes) -> MultipartParser:
        def header(data: bytes, start: int, end: int) -> None:
            self._headers += data[start:end]

        return MultipartParser(
            boundary,
            {
                "on_header_field": header,
                "on_header_value": header,
                "on_header_end": self._end_header,
                "on_headers_finished": self._open,
                "on_part_data": self._write,
                "on_part_end": self._close,
                "on_end": lambda: setattr(self, "whole", True),
            },
        )

    def _end_header(self) -> None:
        line, self._headers, wanted = bytes(self._headers), bytearray(), b"content-disposition"
        if line.lower().startswith(wanted):
            options = parse_options_header(line[len(wanted) :])[1]
            self._name = options.get(b"name", b"").decode(errors="replace")
            filename = options.get(b"filename", b"").decode(errors="replace")
            self._filename = filename.replace("%22", '"')[-_LONGEST_NAME:]

    def _open(self) -> None:
        site = site_of(self.request)
        if not (self._filename and self._name in _STREAMED):
            self.sink = BytesIO()
            return
        if not self.batch:
            self.check_key()
            self.batch = Batch.new(site.home)
        if len(self.names) >= (most := site.settings.web.max_upload_files):
            raise HTTPException(413, f"That is more than {most:,} files. Add them in several goes.")
        self.sink = self.batch.file(len(self.names)).open("wb")
        self.names.append(self._filename)

    def _write(self, data: bytes, start: int, end: int) -> None:
        self._held += (end - start) * isinstance(self.sink, BytesIO)
        if self._held > (room := site_of(self.request).settings.web.max_upload_bytes):
            raise HTTPException(413, f"The form's text is over {room:,} bytes. Send less of it.")
        self.sink.write(data[start:end])

    def _close(self) -> None:
        if not isinstance(self.sink, BytesIO):
            self.sink.close()
        elif len(self.fields) >= MOST_FIELDS:
            raise HTTPException(400, _BROKEN)
        elif self._filename:
            self.sink.seek(0)
            self.fields.append((self._name, UploadFile(self.sink, filename=self._filename)))
        else:
            self.fields.append((self._name, self.sink.getvalue().decode(errors="replace")))
        self._name, self._filename, self.sink = "", "", BytesIO()

    def check_key(self) -> None:
        check_form(self.request, FormData(self.fields))


async def _uploaded(
    request: Request, _: Annotated[None, Depends(operator_only)]
) -> AsyncIterator[Uploaded]:
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind != b"multipart/form-data":
        async with request.form(max_fields=MOST_FIELDS) as form:
            check_form(request, form)
            yield Uploaded(form, _with_kept(request, form, None))
        return
    receiver = _Receiver(request)
    try:
        try:
            parser = receiver.parser(options.get(b"boundary", b""))
            async for chunk in request.stream():
                await run_in_threadpool(parser.write, chunk)
        except FormParserError:
            raise HTTPException(400, _BROKEN) from None
        finally:
            receiver.sink.close()
        receiver.check_key()
        if not receiver.whole:
            raise HTTPException(400, _BROKEN)
        if receiver.batch:
            receiver.batch.save(receiver.names)
        form = FormData(receiver.fields)
        batch = await run_in_threadpool(_with_kept, request, form, receiver.batch)
    except BaseException:
        if receiver.batch:
            receiver.batch.delete()
        raise
    yield Uploaded(form, batch)


def _with_kept(request: Request, form: FormData, new: Batch | None) -> Batch | None:
    """The new files, with those from before unless the operator has unticked them."""
    if not (kept := form.get("kept")):
        return new
    earlier = Batch.named(site_of(request).home, str(kept))
    if "keep" not in form or not earlier.folder.exists():
        earlier.delete()
        return new
    return earlier.joined(new) if new else earlier


UploadForm = Annotated[Uploaded, Depends(_uploaded)]
