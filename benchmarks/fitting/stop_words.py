"""Lists each basic language's stop words: its commonest words, where spaCy has them as such too.

    python -m benchmarks.fitting.stop_words

spaCy's lists alone hold words such as "Mensch", and frequency alone gives "भारत".
"""

import json

from spacy.util import get_lang_class
from wordfreq import get_frequency_dict

from readladder.text.basic import STOP_WORDS, table

# The frequencies from which such a word says nothing in a query, and is no part of a concept
_LISTS = {"stop": 1.25e-3, "function": 3e-5}


def stop_words(code, row, least):
    spacy = get_lang_class(row.get("like", code))
    usual = get_frequency_dict(row.get("wordfreq", code), "small")
    words = spacy().vocab
    common = (x for x in spacy.Defaults.stop_words if usual.get(x.casefold(), 0) >= least)
    return " ".join(sorted(word for word in common if not words[word].like_num))


def main():
    listed = {
        code: {name: stop_words(code, row, least) for name, least in _LISTS.items()}
        for code, row in table().items()
    }
    STOP_WORDS.write_text(json.dumps(listed, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
