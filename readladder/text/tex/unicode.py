"""TeX written on one line in Unicode, with brackets wherever the meaning needs them."""

import re
from itertools import islice

from readladder.text.tex import symbols

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_SIMPLE = re.compile(r"[\w.′∞∂!√\u0300-\u036f]*|\([^()]*\)")
# What can stand below a slash or after a root sign with no brackets: 1/2a may be read as a/2.
_SMALL = "".join([*symbols.SUPERSCRIPTS.values(), *symbols.SUBSCRIPTS.values()])
_FACTOR = re.compile(
    rf"(?:√?(?:[\d.]+|[d∂Δ]?[^\W\d]|∞)[{_SMALL}!\u0300-\u036f]*|[A-Za-z]{{4,}}|\([^()]*\))?"
)
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_FACTORS = {"(", "[", "^", "!", "/", r"\left", r"\sqrt", r"\frac", r"\tfrac", r"\dfrac"}
_LENGTH = re.compile(r" ?-?[\d.]+ ?[a-z]{2}")
_ROW_GAP = re.compile(r"\[-?[\d.]+ ?[a-z]{2}\]")
_LOOSE_SPACE = re.compile(r"(?<=[(\[⟨]) | (?=[)\]⟩,;])")
_ATOMS, _CHARGE = re.compile(r"(?<=[A-Za-z)\]])\d+"), re.compile(r"(?<=[\w)\]])[-+](?!\S)")
_MAX_DEPTH = 40

_FRACTIONS = {"frac", "dfrac", "tfrac", "cfrac", "sfrac", "nicefrac"}
_SPACES = {",", ";", ":", " ", "\n", "quad", "qquad", "enspace", "thinspace"}
_ROW_ENDS = {"\\", "cr", "newline"}
_WITH_UNSEEN_ARGUMENT = re.compile(r"label|tag|[hv]space|[hv]?phantom|(text)?color|cline")
_UNSEEN = re.compile(
    r"\w*style|math[a-z]+|text[a-z]*|[Bb]igg?[lrm]?|middle|(no)?limits|boldsymbol"
    r"|[mhf]box|boxed|bm|bf|rm|it|cal|sf|tt|emph|underline"
    r"|hline|nonumber|notag|strut|small|[Ll]arge|pu|[^A-Za-z]?"
)
_BRACKETS = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||", "Bmatrix": "{}", "cases": "{}"}


def in_one_line(tex: str) -> str:
    tokens = _TOKEN.findall(tex)[::-1]
    parts = []
    while tokens:  # A stray closing brace ends a group early.
        parts.append(_group(tokens, 0))
    return _LOOSE_SPACE.sub("", " ".join("".join(parts).split()))


def _group(tokens: list[str], depth: int, end: str = "}", left: str = "") -> str:
    """Each of these functions takes what it needs off the end of `tokens`.

    `left` is the last character before the group that is no space.
    """
    parts: list[str] = []
    outside = left
    while tokens and tokens[-1] != end:
        token = tokens[-1]
        if token in (r"\over", r"\choose") and depth <= _MAX_DEPTH:
            tokens.pop()
            above, below = "".join(parts).strip(), _group(tokens, depth + 1, end).strip()
            if token == r"\choose":
                return f"C({above}, {below})"
            return _bound(_fraction(above, below), outside, _next(tokens))
        if token in ("^", "_") and parts and parts[-1].isspace():
            parts.pop()
        if token == "{" and depth <= _MAX_DEPTH:
            tokens.pop()
            part = _group(tokens, depth + 1, left=left)
        else:
            part = _atom(tokens, depth)
        if token[1:] in _FRACTIONS or token == r"\sqrt":
            part = _bound(part, left, _next(tokens))
        parts.append(part)
        left = part.rstrip()[-1:] or left
    del tokens[-1:]
    return "".join(parts)


def _next(tokens: list[str]) -> str:
    return next((each for each in islice(reversed(tokens), 9) if each.strip(" }")), "")


def _bound(part: str, left: str, right: str) -> str:
    """A fraction or a root, kept apart from what stands beside it: 2 1/3, (1/2)x, (√2)x."""
    if left.isdecimal() and re.fullmatch(r"\d+/\d+", part):
        return f" {part} " if right.isalnum() else f" {part}"
    if right.isalnum() or right in _FACTORS or right[1:] in symbols.LETTERS:
        return f"({part})"
    touched = left.isalnum() or left in (")", "]", "/", "÷", "!")
    return f"({part})" if touched and (left == "/" or not part.startswith("√")) else part


def _fraction(above: str, below: str) -> str:
    return f"{_bracketed(above)}/{_bracketed(below, _FACTOR)}"


def _argument(tokens: list[str], depth: int) -> str:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    return _atom(tokens, depth) if tokens and tokens[-1] != "}" else ""


def _atom(tokens: list[str], depth: int) -> str:
    token = tokens.pop()
    if depth > _MAX_DEPTH:
        return token if token.isalnum() else ""
    if token == "{":
        return _group(tokens, depth + 1)
    if token in ("^", "_"):
        script = _script(token, _argument(tokens, depth + 1).strip())
        runs_on = script[:1] == token and script[-1] != ")" and _next(tokens).isalnum()
        return f"{script} " if runs_on else script
    if token.startswith("\\"):
        return _command(token[1:], tokens, depth + 1)
    if token in ("=", "<", ">"):
        return f" {token} "
    return {"&": " ", "~": " ", "'": "′", "}": ""}.get(token, token)


def _command(name: str, tokens: list[str], depth: int) -> str:
    def argument() -> str:
        return _argument(tokens, depth).strip()

    if name in symbols.OPERATORS:
        return f" {symbols.OPERATORS[name]} "
    if name in symbols.SYMBOLS:
        return symbols.SYMBOLS[name]
    if name in symbols.ACCENTS:
        return _accented(argument(), name)
    if name == "not":
        return f" {argument()}\u0338 "
    if name in ("overset", "stackrel", "underset"):
        label, base = argument(), argument()
        return f" {base}{_script('_' if name == 'underset' else '^', label)} "
    if name in ("underbrace", "overbrace"):
        return _bracketed(argument())
    if name == "operatorname":
        return f" {argument()}" + ("" if _next(tokens) in ("(", "_", "^") else " ")
    if name in _FRACTIONS:
        return _fraction(argument(), argument())
    if name in ("binom", "tbinom", "dbinom"):
        return f"C({argument()}, {argument()})"
    if name == "sqrt":
        degree = _group(tokens, depth, end="]")[1:] if tokens[-1:] == ["["] else ""
        return f"{_script('^', degree)}√{_bracketed(argument(), _FACTOR)}"
    if name == "ce":  # mhchem, in which H2O needs no marks
        text = _ATOMS.sub(lambda count: _script("_", count[0]), argument())
        return _CHARGE.sub(lambda sign: _script("^", sign[0]), text.replace("- >", "→"))
    if name == "mathbb":
        return argument().translate(symbols.DOUBLE_STRUCK)
    if name == "pmod":
        return f" (mod {argument()})"
    if name in ("begin", "end"):
        environment = argument()
        if name == "begin" and environment in ("array", "alignedat", "alignat", "alignat*"):
            argument()  # the layout of the columns
        return _BRACKETS.get(environment, "  ")[name == "end"]
    if name in ("left", "right"):
        return argument().strip(".")
    if name in _ROW_ENDS:
        _skip(_ROW_GAP, tokens)
        return "; " if _row_follows(tokens) else ""
    if name in ("kern", "mkern", "mskip", "hskip"):
        _skip(_LENGTH, tokens)
        return " "
    if name in _SPACES:
        return " "
    if _WITH_UNSEEN_ARGUMENT.fullmatch(name):
        argument()
        return " " * name.endswith("space")
    if _UNSEEN.fullmatch(name):
        return ""
    # What is left reads best as its name: sin, lim, det, or an author's own macro.
    return f" {name}" if _next(tokens) in ("(", "_", "^") else f" {name} "


def _row_follows(tokens: list[str]) -> bool:
    return next((token for token in reversed(tokens) if not token.isspace()), r"\end") != r"\end"


def _script(mark: str, text: str) -> str:
    small = symbols.SUPERSCRIPTS if mark == "^" else symbols.SUBSCRIPTS
    packed = re.sub(r"(?<!\w) | (?!\w)", "", text)
    if all(character in small for character in packed):
        return "".join(small[character] for character in packed)
    return mark + (text if len(text) == 1 or _IN_BRACKETS.fullmatch(text) else f"({text})")


def _bracketed(text: str, simple: re.Pattern[str] = _SIMPLE) -> str:
    return text if simple.fullmatch(text) else f"({text})"


def _accented(text: str, name: str) -> str:
    """A line runs over or through every character, and any other mark stands on the last."""
    mark = symbols.ACCENTS[name]
    if name not in ("overline", "cancel", "bcancel", "xcancel", "sout"):
        return _bracketed(text) + mark
    return re.sub(r"(\S[\u0300-\u036f]*) ?", rf"\1{mark}", _bracketed(text))


def _skip(pattern: re.Pattern[str], tokens: list[str]) -> None:
    if match := pattern.match("".join(reversed(tokens[-12:]))):
        del tokens[-len(match[0]) :]
