"""A chart's figures, as a table."""

from readladder.crawler.formats.office import markup
from readladder.crawler.formats.office.markup import integer
from readladder.crawler.html.tree import Element

_MOST_POINTS = 200  # More are a curve, whose figures no one reads.


def chart_table(chart: Element) -> str:
    """HTML with a row for each category, and a column for each series."""
    series = list(chart.iter("{*}ser"))
    values = [_points(each, "val") or _points(each, "yVal") for each in series]
    places = sorted(set[int]().union(*values))
    if not places or len(places) * len(series) > _MOST_POINTS:
        return ""
    # Points that are scattered have other categories in each series.
    labels = [_points(each, "cat") or _points(each, "xVal") for each in series]
    shared = all(each in ({}, labels[0]) for each in labels)
    names = [" ".join(e.text or "" for e in each.iterfind("{*}tx//{*}v")) for each in series]
    columns = []
    for at, (name, own, points) in enumerate(zip(names, labels, values, strict=True)):
        columns += [("", own)] * (not at or not shared) + [(name, points)]
    rows = [[name for name, _ in columns], *([c.get(at, "") for _, c in columns] for at in places)]
    return markup.table(
        [markup.cell(markup.run(text), 1, 1, not number) for text in row]
        for number, row in enumerate(rows)
    )


def _points(series: Element, name: str) -> dict[int, str]:
    if (part := series.find(f"{{*}}{name}")) is None:
        return {}
    form = part.findtext(".//{*}formatCode")
    points = reversed(list(part.iter("{*}pt")))  # Of several levels of labels, the first stands.
    return {integer(e.get("idx")): _shown(e.findtext("{*}v", ""), form) for e in points}


def _shown(value: str, form: str | None) -> str:
    """A number without the noise of binary fractions, or as the share or the date that it is."""
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    try:
        if form and is_date_format(form):
            return str(from_excel(float(value))).removesuffix(" 00:00:00")
        if form and "%" in form:
            return f"{100 * float(value):.12g}%"
        return f"{float(value):.12g}" if "." in value and len(value) > 12 else value
    except (ValueError, OverflowError):
        return value
