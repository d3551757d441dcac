"""The X-Robots-Tag header, in a reply or in an archive."""

AGENT = "readladder"
_TAGS_WITH_VALUES = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")


def robots_tags(headers: list[str]) -> set[str]:
    """The directives in X-Robots-Tag headers that address every crawler, or this one."""
    tags: set[str] = set()
    for header in headers:
        agent = AGENT
        for directive in header.lower().split(","):
            name, colon, rest = map(str.strip, directive.partition(":"))
            if colon and name not in _TAGS_WITH_VALUES and " " not in name:
                agent, name = name, rest
            if agent == AGENT:
                tags.update(("noindex", "nofollow") if name == "none" else name.split())
    return tags
