"""Model-written texts, and ways to make many from them."""

import json
import random

from readladder.core.page import Page
from readladder.crawler.formats.plain import blocks_of
from readladder.text.prose import prose_of

EASY = {
    "en": [
        "The cat sat by the door.",
        "We like to play in the park.",
        "It is a warm day.",
        "My friend has a red ball.",
        "They walk to school with the dog.",
        "She can read a book.",
        "The sun is up.",
        "He was at home all day.",
        "You can have some milk.",
        "There are two birds in the tree.",
    ],
    "sv": [
        "Det är varmt i dag.",
        "Vi går till skolan.",
        "Hon har en röd boll.",
        "Många barn är ute och leker.",
        "Han vill inte gå hem.",
        "Jag tycker om att läsa.",
        "Bussen kommer snart.",
        "De bor i ett litet hus.",
        "Nu ska vi äta mat.",
        "Hundarna springer på gatan.",
    ],
}
HARD = {
    "en": [
        "The committee concluded that the draft legislation would undermine judicial oversight.",
        "Although inflation has moderated, economists anticipate a prolonged fall in investment.",
        "Researchers attribute the discrepancy to methodological differences between the surveys.",
        "Negotiations were suspended after the delegation rejected the provisional settlement.",
        "The regulator, which had formerly tolerated the practice, imposed substantial penalties.",
        "Critics contend that decentralisation exacerbates inequality among the municipalities.",
        "An independent inquiry identified systematic deficiencies in the procurement of vehicles.",
        "The amendment stipulates that beneficiaries must demonstrate continuous residence.",
    ],
    "sv": [
        "Utredningen konstaterar att lagstiftningen försvårar kommunernas långsiktiga planering.",
        "Trots att inflationen har dämpats spår bedömare en utdragen lågkonjunktur.",
        "Forskarna förklarar avvikelsen med metodologiska skillnader mellan undersökningarna.",
        "Förhandlingarna avbröts sedan delegationen hade förkastat den preliminära uppgörelsen.",
        "Myndigheten, som tidigare tolererat förfarandet, utdömde betydande sanktionsavgifter.",
        "Kritikerna hävdar att decentraliseringen förstärker ojämlikheten mellan regionerna.",
        "En oberoende granskning påvisade systematiska brister i upphandlingen av utrustning.",
        "Ändringen innebär att bidragstagare måste styrka sammanhängande bosättning i landet.",
    ],
}


def page(text):
    return Page("", "", blocks_of(text))


def prose(text, language="en"):
    return prose_of(page(text), language)


def texts(sentences, count, length=6):
    """Different texts, each of a few of the sentences."""
    chance, made = random.Random(0), {}
    while len(made) < count:
        made[" ".join(chance.sample(sentences, length))] = None
    return list(made)


def labelled_rows(language="en", count=14):
    return [
        {"id": f"{level}-{number}", "text": text, "level": level}
        for level, sentences in enumerate((EASY[language], HARD[language]))
        for number, text in enumerate(texts(sentences, count))
    ]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def write_folder(folder, contents):
    folder.mkdir()
    for number, text in enumerate(contents):
        (folder / f"{number}.txt").write_text(text, "utf-8")
    return folder
