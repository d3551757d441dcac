"""The library's messages in the screens' words. Their causes hold anywhere, but not their cures."""

import re

NOT_READY = "This subject isn't ready yet. Try again later, or ask whoever runs this server."

_NO_BUILD = re.compile(r"(\S+) has no build yet: .*")
_CURES = [
    (r"run `readladder rebuild \S+ --fetch-model`.*", "fetch it here when there is a network."),
    (r"run `readladder rebuild \S+`", "press Rebuild under Manage"),
    (r", or change it with `readladder rebuild .*", "."),
    (r"run `readladder remove \S+` again", "delete it again"),
    (r"^.* is not a whole readladder export: .*", "That is not a whole export: make it again."),
    (r"make one with `seed` or `add`", "there are no subjects yet"),
    (r"give an id (that|from) `readladder pages.*", "search for it again."),
    (r"give a concept list with --concepts.*", "if it lists concepts, add it under Edit concepts"),
    (r"; (?:take|seed)[^;]*`readladder seed --zim`, or raise", "; raise"),
    (r" with --(contact|name)\b", ""),
    (r"run the command again", "try again"),
    (r"[:;,] [^:;,]*`readladder [^`]*`.*", "."),  # Any other command: the cause alone.
    (r"\bupload:", ""),
]


def worded(message: str, operator: bool = True) -> str:
    if found := _NO_BUILD.fullmatch(message):
        ours = f"{found[1]} has no pages to search yet: go on with its job, or add some."
        return ours if operator else NOT_READY
    for pattern, words in _CURES:
        message = re.sub(pattern, words, message)
    return message
