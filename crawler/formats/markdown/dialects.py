"""What site generators add to Markdown, brought to plain Markdown and HTML.

Boxes and tabs become headings, figures become pictures, and any other markup goes.
"""

import re
from collections.abc import Iterator
from html import escape

LIST_TYPE = "data-list-type"  # marks the list that an attribute list gives its numerals

# MkDocs's tabs and boxes, whose text is indented
_BOX = re.compile(r"(?:!!!|\?\?\?\+?|===[+!]?) +(?=[\w\"])([\w-]*)[\w -]*(?:\"(.*)\")? *")
_FENCE = re.compile(r" *(`{3,}|~{3,}|:{3,}) *(.*)")
# MyST's {note} Title, Docusaurus's note[Title], and Pandoc's {.note title="Title"}
_DIRECTIVE = re.compile(r"\{([\w:-]+)\} *(.*)|([\w-]+)[ \[]*([^\]{]*).*|\{.*")
_OPTION = re.compile(r" *:([\w-]+): *(.*)")
_CODE = {"code", "code-block", "code-cell", "sourcecode", "math", "mermaid", "r", "python"}
_UNSHOWN = {"toctree", "tableofcontents", "contents", "include", "index", "only", "bibliography"}
_UNSHOWN_BOX = re.compile(r"\.?(?:notes|hidden|content-hidden|comment)\b")
_ATTRIBUTE = re.compile(r"""([\w-]+)=\{?(?:require\()?(?:"([^"]*)"|'([^']*)')""")
_VALUE = r"""(?:"[^"]*+"|'[^']*+'|\{(?:[^{}]++|\{[^{}]*+\})*+\}|[^\s<>{}"']++)"""
_COMPONENT = re.compile(rf"<(/?)([A-Z][a-z][\w.]*)((?:\s++[\w:-]++(?:={_VALUE})?)*+)\s*+(/?)>")
_SHORTCODE = re.compile(r"\{\{[<%] *(/?)([\w/-]+)([^{}]*?)[>%]\}\}")
_MODULE = re.compile(
    r"^import (?:[\w *,]*\{[\w\s,]*\} from |[\w *]+ from )?['\"][^'\"\n]+['\"];? *$"
    r"|^export (?:const|default|function) .*(?:\n.+)*",
    re.MULTILINE,
)
_IMPORTED = re.compile(r"^import (\w+) from ['\"]([^'\"]+)", re.MULTILINE)
_PAIR = r"""(?:[.#][\w:.-]++|[\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[\w%.-]++))"""
# kramdown's {: .name}, and Pandoc's, which a set such as {x=1} or {.5} is told from by its names
_ATTRIBUTES = (
    rf"\{{(?::(?: *+(?:{_PAIR}|[\w-]++))*+"
    rf"| *+(?=[.#][a-zA-Z]|[a-z-]{{2,}}=)(?: *+{_PAIR})++|-) *\}}"
)
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), written)
    for pattern, written in (
        (r"(?s)\{%-? comment -?%\}.*?(?:\{%-? endcomment -?%\}|\Z)", ""),  # Jekyll's
        (r"(?s)\{::comment\}.*?(?:\{:/\w*\}|\Z)|\{/\*.*?(?:\*/\}|\Z)", ""),  # kramdown's, MDX's
        (r"(?<!\S)%%(?:[^%]++|%(?!%))*+%%", ""),  # Obsidian's
        (r"\{\{ *(?:site\.\w*url) *\}\}", ""),
        (r"\{\{ *['\"]([^'\"{}]*)['\"] *\|[^{}]*+\}\}", r"\1"),
        (r"\{%[^{}]*+\}|\{::[^{}]*+\}|\{\{ *(?:site|page)\.[^{}]*+\}\}|^\([\w:-]+\)= *$", ""),
        (r"^(?:[*-] \w+\n)?\{:toc\}|^\[TOC\]$|^\^$", ""),  # and kramdown's end of a block
        (r"^(#+ .*?) ?\{:? ?#([\w:.-]+)[^{}\n]*\} *$", r'\1<a id="\2"></a>'),
        (r"\{:[^{}\n]*?(?<![\w-])type=\"([1aAiI])\"[^{}\n]*\}", rf'<i {LIST_TYPE}="\1"></i>'),
        (r"(?<![\]!])\[([^\[\]\n]++)\](?=\{[.#])", r"\1"),  # Pandoc's span
        (rf" {_ATTRIBUTES}(?= *$| \{{)| (?=\{{:){_ATTRIBUTES}", ""),
        (rf"^ ++{_ATTRIBUTES}|(?=\{{)(?:^|(?<=[)\]*`\w>.!?])){_ATTRIBUTES}", ""),
        (
            r"^(> *)\[!(\w+)\][+-]? *(.*)",
            lambda m: f"{m[1]}{_summary(m[3] or m[2].title())}\n{m[1]}",
        ),
        (r"!\[\[([^\[\]|]++)[^\[\]]*+\]\]", r"![](<\1>)"),
        (r"\[\[(?:[^\[\]|\n]++\|)?([^\W\d][^\[\]\n,]*+)\]\]", r"\1"),
        (r"(<\w+[^<>]* markdown(?:=[\"']?(?:1|block)[\"']?)?(?: [^<>]*)?>) *$", "\\1\n"),
        # Markdown goes on at once after a block of HTML, where CommonMark waits for an empty line.
        (r"(</(?:div|details|summary|section|aside|fig\w+|table|p|h\d)>) *$(?=\n\S)", "\\1\n"),
        (r"^(<span [^<>]*+>[^<>]+[a-z?]</span>)(?=[A-Z])", "\\1\n\n"),  # a box's title
        (r"^\^ *$|<(\w+-[\w-]+)[^<>]*+>\s*+\w+=\"[^<>]*+</\1>", ""),  # a list's end; settings
    )
]
_ROLE = re.compile(r"\{([a-z][\w:-]*)\}`([^`\n]+)`")


def without_directives(text: str) -> str:
    """The first pass, over the whole text, since a directive may be fenced as code is."""
    text = "\n".join(_unfenced(list(_unboxed(text.split("\n")))))
    return _ROLE.sub(lambda role: _role_text(role[1], role[2]), text)


def names_in(text: str) -> tuple[set[str], dict[str, str]]:
    """The components that the text closes, and the files that it imports by name."""
    return set(re.findall(r"</([A-Z][\w.]*)>", text)), dict(_IMPORTED.findall(text))


def without_extensions(text: str, closed: set[str], files: dict[str, str]) -> str:
    """The second pass, over a stretch that is not code, with the whole text's `names_in`."""
    text = _MODULE.sub("", text)
    for pattern, written in _REWRITES:
        text = pattern.sub(written, text)
    text = _SHORTCODE.sub(lambda tag: _component(*tag.groups()), text)

    def component(tag: re.Match[str]) -> str:  # List<String> is none.
        closes, name, attributes, is_empty = tag.groups()
        is_one = closes or is_empty or "=" in attributes or name in closed
        return _component(closes, name, attributes) if is_one else tag[0]

    text = re.sub(r"src=\{(\w+)\}", lambda name: f'src="{files.get(name[1], "")}"', text)
    text = re.sub(r"<img\s[^<>]*\{[^<>]*>", lambda tag: _component("", "img", tag[0]), text)
    return _COMPONENT.sub(component, re.sub(r" style=\{\{([^{}]*)\}\}", _style, text))


def _role_text(name: str, text: str) -> str:
    """What Sphinx shows for a role, in Markdown."""
    if name in ("sub", "sup", "subscript", "superscript"):
        return f"<{name[:3]}>{text}</{name[:3]}>"
    return f"${text}$" if name == "math" else re.sub(r" *<[^<>]*>$| ?%s|^~", "", text)


def _style(jsx: re.Match[str]) -> str:
    return ' style="{}"'.format(re.sub("['\"]", "", jsx[1]).replace(",", ";"))


def _summary(title: str) -> str:
    return f"<summary>{escape(title.strip())}</summary>" if title.strip() else ""


def _picture(link: str, description: str, caption: str = "") -> str:
    caption = f"<figcaption>{escape(caption)}</figcaption>" * bool(caption)
    return f'<img src="{escape(link)}" alt="{escape(description)}">{caption}'


def _component(closes: str, name: str, attributes: str) -> str:
    stated = {key: one or other for key, one, other in _ATTRIBUTE.findall(attributes)}
    if "src" in stated and re.search("im(?:age|g)|figure|picture", name.lower()):
        return _picture(stated["src"], stated.get("alt", ""), stated.get("caption", ""))
    title = "" if closes else stated.get("title") or stated.get("label", "")
    return f"\n\n{_summary(title)}\n\n" if title else ""


def _unboxed(lines: list[str]) -> Iterator[str]:
    """Each box's title as a heading, and its text without the indent that would make it code."""
    depth, fenced = 0, False
    for line in lines:
        if line.strip():
            line = line.expandtabs(4) if depth else line
            depth = min(depth, (len(line) - len(line.lstrip(" "))) // 4)
        line = line[4 * depth :]
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        if not fenced and (box := _BOX.fullmatch(line)):
            depth += 1
            line = f"\n{_summary(box[2] or box[1].capitalize())}\n"
        yield line


def _unfenced(lines: list[str]) -> Iterator[str]:
    """Without the fences and the options of directives. Those of code stay."""
    fences: list[tuple[str, str]] = []  # each open one, and "code", "unshown" or its closing tag
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        mark, info = fence.groups() if (fence := _FENCE.fullmatch(line)) else ("", "")
        shown = all(kind != "unshown" for _, kind in fences)
        if (
            mark
            and not info
            and fences
            and mark[:3] == fences[-1][0][:3]
            and (mark[0] == ":" or mark >= fences[-1][0])
        ):
            kind = fences.pop()[1]
            line = line.replace(":", "`") if kind == "code" else f"\n{kind}\n"
        elif mark and not (fences and fences[-1][1] == "code") and mark[:3] not in info:
            named = _DIRECTIVE.fullmatch(info) if mark[0] == ":" or info[:1] == "{" else None
            name, title = (
                (named[1] or named[3] or "", named[2] or named[4] or "") if named else ("", "")
            )
            options = {}
            while named and at < len(lines) and (option := _OPTION.fullmatch(lines[at])):
                options[option[1]], at = option[2], at + 1
            if (
                name in _UNSHOWN
                or _UNSHOWN_BOX.match(info.lstrip("{ "))
                or re.search("remove-cell|(?:include|echo) ?= ?F", options.get("tags", "") + info)
            ):
                kind, line = "unshown", ""
            elif name in _CODE or (mark[0] != ":" and not name):
                kind, line = "code", line.replace(":", "`") if mark[0] == ":" else line
            elif name in ("figure", "image"):
                kind = "</figcaption>"
                line = f"\n{_picture(title, options.get('alt', ''))}<figcaption>\n"
            else:
                stated = {key: a or b for key, a, b in _ATTRIBUTE.findall(info)}
                kind, line = "", f"\n{_summary(title or stated.get('title', ''))}\n"
            fences.append((mark, kind))
        if shown:
            yield line
