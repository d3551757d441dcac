"""Small documents, and the way from one to its page."""

from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import READER_FAILED, Document, read_document

SETTINGS = ReadingSettings()
URL = "https://school.example/maths/circles"

SENTENCES = [
    "A circle is the set of all points that lie at one distance from a centre.",
    "That distance is called the radius, and twice the radius is the diameter.",
    "People have long known that every circle is a little over three diameters around.",
    "A wheel rolls smoothly because its axle always stays the same height above the road.",
    "To draw one, tie a pencil to a string and pin the other end to the paper.",
    "A straight line that touches a circle at a single point is named a tangent.",
]
PROSE = "".join(f"<p>{sentence}</p>" for sentence in SENTENCES)
MENU = "".join(f'<li><a href="/menu/{n}">Menu entry {n}</a></li>' for n in range(12))


def html(body, title="Circles", head=""):
    return (
        f"<!DOCTYPE html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>"
    )


def in_site(body, **more):
    """Among furniture whose markup does not say what it is."""
    teaser = '<div><a href="/t">Ten tips</a><p>Our editors have picked the best.</p></div>'
    around = f'<div class="a"><ul>{MENU}</ul></div><div class="b">{body}</div>'
    return html(f'{around}<div class="c">{teaser}<p>Copyright the school</p></div>', **more)


def read(data, location=URL, content_type=None, settings=SETTINGS):
    data = data.encode() if isinstance(data, str) else data
    reading = read_document(Document(location, data, content_type), settings)
    assert READER_FAILED not in reading.outcome.detail
    return reading


def page(data, location=URL, **more):
    reading = read(data, location, **more)
    assert len(reading.pages) == 1, reading.outcome
    return reading.pages[0]


def texts(data, location=URL, **more):
    return [block.text for block in page(data, location, **more).blocks]


def pdf(sheets, title="", fonts="", page="", catalog="", resources=""):
    """A PDF from each sheet's lines: (left, height, size of type, text), or drawing operators.

    The other arguments are further entries of those dictionaries.
    """
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(sheets)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(sheets)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        f"<</Title({title})>>",
    ]
    for lines in sheets:
        drawn = "".join(
            f"{line}\n"
            if isinstance(line, str)
            else "BT/F {2} Tf {0} {1} Td({3})Tj ET\n".format(*line)
            for line in lines
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{page}"
            f"/Resources<</Font<</F 3 0 R{fonts}>>{resources}>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}endstream",
        ]
    body, table = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer<</Size {size}/Root 1 0 R/Info 4 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}".encode("cp1252")


def kinds_and_texts(blocks):
    return tuple(block[:2] for block in blocks)
