"""A page's pictures as HTML, or the notes that stand for those that are missing."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from readladder.app.domain.home import Home
from readladder.app.pictures.showing import LEFT_OUT, PagePictures, pictures_of
from readladder.core.messages import message
from readladder.core.page import GAP, Block, Picture, Role
from readladder.crawler.urls import joined
from readladder.ranker.results import PageSummary
from readladder.text.tex.formulas import plain
from readladder.webui.render.addresses import Links, web_address
from readladder.webui.render.translation import ENGLISH, Locale

_UNDESCRIBED = {
    Role.FIGURE: message("A picture with no description"),
    Role.EXCERPT: message("A formula or a table, as it is printed"),
    Role.INSET: message("A formula, as it is printed"),
    Role.SCAN: message("A scanned page"),
    Role.RECOGNISED: message("The picture that the text was recognised from"),
}
_HIDE = Markup(
    '<button class="small" form="hide-picture" name="subject" value="{}" lang="en">'
    "Hide this picture</button>"
)
_NOTES = {
    Role.SCAN: message("This page is a picture, and its text can't be searched."),
    Role.RECOGNISED: message("A computer recognised the text in this picture, and may have erred."),
}


@dataclass(frozen=True)
class Album:
    """The pictures of one page."""

    page: PageSummary | None = None
    domain: str = ""
    pictures: PagePictures = PagePictures({})  # noqa: RUF009
    for_operator: bool = False  # who gets a button to hide each, and the cause of a missing one
    locale: Locale = ENGLISH

    @classmethod
    def of(
        cls,
        home: Home,
        domain: str,
        page: PageSummary,
        blocks: Sequence[Block],
        for_operator: bool = False,
        locale: Locale = ENGLISH,
    ) -> "Album":
        return cls(page, domain, pictures_of(home, domain, page.id, blocks), for_operator, locale)

    def address(self, picture: Picture) -> str | None:
        kept = self.pictures.kept.get(picture.link)
        if not (self.page and kept and kept.digest):
            return None
        return Links(self.domain).to("pages", self.page.key, "pictures", kept.digest)

    def credit(self, picture: Picture) -> str | None:
        base = self.page and self.page.url
        return web_address(joined(base or "", picture.credit)) if picture.credit else None

    def is_left_out(self, block: Block) -> bool:
        return bool(block.picture and self.pictures.kept.get(block.picture.link) == LEFT_OUT)

    def inset(self, block: Block) -> Markup:
        """What fills a gap in a line."""
        return self._image(block, "inset") or Markup(GAP)

    def figure(self, block: Block) -> Markup:
        assert block.picture
        picture, role = block.picture, block.picture.role
        if not (image := self._image(block)):
            return self._missing(block)
        notes = [Markup.escape(self.locale.said(_NOTES[role]))] if role in _NOTES else []
        if credit := self.credit(picture):
            notes.append(
                Markup('<a href="{}" rel="noreferrer" target="_top">{}</a>').format(
                    credit, self.locale.said(message("Credit"))
                )
            )
        if self.for_operator:
            notes.append(_HIDE.format(self.pictures.kept[picture.link].digest))
        below = Markup('<figcaption class="note" {}>{}</figcaption>').format(
            self._in_locale, Markup(" ").join(notes)
        )
        return Markup('<figure class="{}"><a href="{}">{}</a>{}</figure>\n').format(
            role or "picture", self.address(picture), image, below if notes else ""
        )

    @property
    def _in_locale(self) -> Markup:
        return Markup('lang="{}" dir="{}"').format(self.locale.code, self.locale.direction)

    def _image(self, block: Block, class_: str = "") -> Markup:
        if not (block.picture and (address := self.address(block.picture))):
            return Markup()
        _, width, height, _ = self.pictures.kept[block.picture.link]
        assert width and height
        shown, role = block.picture.width or width, block.picture.role
        alt = plain(block.text)
        if role is not Role.FIGURE or not alt:
            alt = ": ".join(filter(None, [self.locale.said(_UNDESCRIBED[role]), alt]))
        return Markup('<img class="{}" src="{}" alt="{}" width="{}" height="{}">').format(
            class_, address, alt, shown, max(round(height * shown / width), 1)
        )

    def _missing(self, block: Block) -> Markup:
        assert block.picture
        kept = self.pictures.kept.get(block.picture.link)
        note = (
            message("A picture is left out here")
            if self.pictures.turned_off
            else message("A picture is missing")
        )
        cause = f" ({kept.cause})" if kept and self.for_operator else ""
        return Markup('<p class="missing note"><span {}>{}{}{}</span> {}</p>\n').format(
            self._in_locale,
            self.locale.said(note),
            cause,
            ":" if block.text else ".",
            plain(block.text),
        )
