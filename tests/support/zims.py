"""ZIM files, written by libzim itself."""

import pytest


def zim_file(path, pages, indexed=True, redirects=(), **metadata):
    """`pages` has HTML by path, or a media type and a body. A title is its path, with spaces."""
    writer = pytest.importorskip("libzim.writer")

    class Item(writer.Item):
        def __init__(self, path, page):
            super().__init__()
            self.path = path
            self.media, self.body = page if isinstance(page, tuple) else ("text/html", page)

        def get_path(self):
            return self.path

        def get_title(self):
            return self.path.replace("_", " ")

        def get_mimetype(self):
            return self.media

        def get_contentprovider(self):
            return writer.StringProvider(self.body)

        def get_hints(self):
            return {writer.Hint.FRONT_ARTICLE: self.media == "text/html"}

    with writer.Creator(path).config_indexing(indexed, "eng").config_nbworkers(1) as creator:
        for name, value in {"Name": "school", "Title": "School wiki", **metadata}.items():
            creator.add_metadata(name, value)
        for entry in pages.items():
            creator.add_item(Item(*entry))
        for name, target in dict(redirects).items():
            creator.add_redirection(name, name, target, {writer.Hint.FRONT_ARTICLE: True})
    return path
