"""OCR, a picture at a time. Each one's text is stored as it comes, so a kill loses only that."""

from collections.abc import Iterator

from readladder.app.pictures.held import held_in
from readladder.app.storage.writer import Writer
from readladder.core.errors import WorkerDied
from readladder.core.tasks import streamed, window_of
from readladder.core.workers import Workers
from readladder.crawler.formats.documents import Document, Reading
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.pictures import ocr
from readladder.crawler.pictures.image import WEBP, Image, Recognised

STAGE = "Recognising text"

_MEMORY = 10**9  # bytes, for a page


def needs_ocr_first(writer: Writer, reading: Reading) -> bool:
    """Whether a reading can't be stored before OCR: it has no page, or may replace a fuller one."""
    if not (reading.unread and ocr.is_installed()):
        return False
    return not reading.pages or any(writer.store.origin_of(page.id) for page in reading.pages)


def with_text_recognised(writer: Writer, document: Document, reading: Reading) -> Reading:
    """The reading with its `unread` pictures read. Call it outside any transaction."""
    if not (reading.unread and ocr.is_installed()):
        return reading
    from readladder.crawler.formats.recognised import read_recognised  # which loads PDFium

    kept, texts = writer.store.pictures, dict[str, list[Recognised]]()

    def unknown() -> Iterator[tuple[str, Image]]:
        for _, found in held_in(writer, [(None, document, reading.unread)]):
            for link, image in found.items():
                if not (isinstance(image, Image) and image.media_type == WEBP):
                    texts[link] = []
                elif (lines := kept.recognised(image.digest)) is not None:
                    texts[link] = lines
                else:
                    yield link, image

    at_once = _at_once(writer)
    try:
        writer.progress(STAGE, 0, len(reading.unread))
        for (link, image), future in streamed(writer.executor, _recognise, unknown(), at_once):
            texts[link] = future.result()
            kept.keep_recognised(image.digest, texts[link])
            writer.progress(STAGE, len(texts), len(reading.unread))
        return writer.executor.submit(
            read_recognised, document, texts, writer.settings.reading
        ).result()
    except WorkerDied as error:
        failed = Reading((), Outcome(document.location, Reason.WORKER_DIED, str(error)))
        return reading if reading.pages else failed


def _at_once(writer: Writer) -> int:
    """This machine's workers recognise no more pictures together than its free memory holds."""
    import psutil

    most = window_of(writer.executor)
    fitting = int(psutil.virtual_memory().available) // _MEMORY
    return max(min(most, fitting), 1) if isinstance(writer.executor, Workers) else most


def _recognise(task: tuple[str, Image]) -> list[Recognised]:
    return ocr.recognise(task[1].data)
