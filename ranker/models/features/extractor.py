"""The sets of features, the models of section 6.2 that combine them, and their extraction."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import BadInput
from readladder.core.settings import ClassifierSettings
from readladder.core.tasks import Progress, silent
from readladder.ranker.models import formulas
from readladder.ranker.models.features import lexical, pipelines, syntax
from readladder.ranker.models.features.pipelines import Depth
from readladder.ranker.models.features.word_lists import WordList
from readladder.ranker.models.formulas import ratio
from readladder.text.prose import Prose, prose_from, punctuated
from readladder.text.tagset import Parse

_ESTABLISHED = ("lix", "ovix", "nominal ratio")
_MORPHO_SYNTACTIC = ("shallow", "lexical", "morpho-syntactic")
_SUPER = (*_MORPHO_SYNTACTIC, "syntactic", *_ESTABLISHED, "cohesion")

THESIS_MODELS = {
    "LIX": ("lix",),
    "OVIX": ("ovix",),
    "NominalRatio": ("nominal ratio",),
    "Combination": _ESTABLISHED,
    "Shallow": ("shallow",),
    "Lexical": ("shallow", "lexical"),
    "Morpho-Syntactic": _MORPHO_SYNTACTIC,
    "Syntactic": (*_MORPHO_SYNTACTIC, "syntactic"),
    "Super": _SUPER,
    "NoDep": (*_MORPHO_SYNTACTIC, *_ESTABLISHED, "cohesion"),
}
MODELS = THESIS_MODELS | {
    # No measure of repetition: simple news repeats its words, but so does a proof.
    "Default": ("lengths", "frequency"),
    "Full": (*_SUPER, "lengths", "frequency", "style"),
}
_DEPTHS = {"nominal ratio": Depth.TAGS, "morpho-syntactic": Depth.TAGS, "syntactic": Depth.TREES}


def model_named(name: str) -> str:
    """The model's own spelling, whatever the case and the dashes."""
    for model in MODELS:
        if _letters(model) == _letters(name):
            return model
    raise BadInput(f"There is no feature model {name!r}: choose from {', '.join(MODELS)}.")


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name)).lower()


@dataclass(frozen=True)
class Extractor:
    """Turns texts into rows of features. An undefined value is NaN."""

    language: str
    sets: tuple[str, ...]
    word_list: WordList | None  # None for bands of frequency
    pipeline: Path | None
    parsed_words: int
    single_sentences: bool

    @classmethod
    def of(
        cls,
        models: Sequence[str],
        language: str,
        settings: ClassifierSettings,
        word_list: WordList | None = None,
        single_sentences: bool = False,
    ) -> "Extractor":
        """Fails at once if the models need a pipeline that is missing."""
        sets = tuple(dict.fromkeys(name for model in models for name in MODELS[model]))
        word_list = word_list if "lexical" in sets else None
        needed = word_list is not None or not _DEPTHS.keys().isdisjoint(sets)
        pipeline = pipelines.find_pipeline(language, settings) if needed else None
        return cls(language, sets, word_list, pipeline, settings.parsed_words, single_sentences)

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self._layout()]

    def columns(self, model: str) -> list[int]:
        return [n for n, (_, group) in enumerate(self._layout()) if group in MODELS[model]]

    def rows(self, texts: Sequence[Prose], progress: Progress = silent) -> Array:
        rows = np.empty((len(texts), len(self.names)))
        for number, (prose, parses) in enumerate(zip(texts, self._parses(texts), strict=True)):
            rows[number] = [
                value for name in self.sets for value in self._set(name, prose, parses).values()
            ]
            progress("Measuring", number + 1, len(texts))
        return rows

    def _layout(self) -> list[tuple[str, str]]:
        nothing = prose_from([], self.language)
        return [(name, group) for group in self.sets for name in self._set(group, nothing, [])]

    def _parses(self, texts: Sequence[Prose]) -> Iterator[list[Parse]]:
        if self.pipeline is None:
            return ([] for _ in texts)
        samples = [_sample(prose, self.parsed_words) for prose in texts]
        depth = max(_DEPTHS.get(name, Depth.TAGS) for name in self.sets)
        sentences = (sentence for sample in samples for sentence in sample)
        parses = pipelines.parse(sentences, self.pipeline, depth, self.word_list is not None)
        return (list(islice(parses, len(sample))) for sample in samples)

    def _set(self, name: str, prose: Prose, parses: Sequence[Parse]) -> dict[str, float]:
        match name:
            case "lix":
                return {"LIX": formulas.lix(prose)}
            case "ovix":
                ovix = formulas.sentence_ovix if self.single_sentences else formulas.ovix
                return {"OVIX": ovix(prose)}
            case "nominal ratio":
                return {
                    "nominal ratio": syntax.nominal_ratio(
                        parses, pipelines.tagset_of(self.language)
                    )
                }
            case "shallow":
                return _shallow(prose)
            case "lexical":
                return self._lexical(prose, parses)
            case "morpho-syntactic":
                return syntax.morpho_syntactic(parses, pipelines.tagset_of(self.language))
            case "syntactic":
                return syntax.syntactic(parses, pipelines.tagset_of(self.language))
            case "cohesion":
                return {"cohesion": lexical.cohesion(prose)}
            case "lengths":
                return _lengths(prose)
            case "style":
                return lexical.style(prose)
            case _:
                return lexical.frequency(prose)

    def _lexical(self, prose: Prose, parses: Sequence[Parse]) -> dict[str, float]:
        if (listed := self.word_list) is None:
            words = [[word.lower() for word in sentence] for sentence in prose.sentence_words]
            return lexical.lexical(words, partial(lexical.band, language=self.language))
        lemmas = [[t.lemma for t in parse if t.lemma[:1].isalpha()] for parse in parses]
        return lexical.lexical(lemmas, lambda lemma: listed.get(lemma, ""))


def _shallow(prose: Prose) -> dict[str, float]:
    return {
        "letters per word": formulas.letters_per_word(prose),
        "syllables per word": formulas.syllables_per_word(prose),
        "words per sentence": formulas.words_per_sentence(prose),
    }


def _lengths(prose: Prose) -> dict[str, float]:
    """Sentence lengths are logarithms, so that one endless sentence can't outweigh the rest."""
    lengths = sorted(math.log(len(prose.sentence_words[n])) for n in punctuated(prose))
    longest = lengths[-(len(lengths) // 4 + 1) :]
    words = len(prose.words)
    return {
        "sentence length": ratio(sum(lengths), len(lengths)),
        "longest sentences' length": ratio(sum(longest), len(longest)),
        "word length": formulas.syllables_per_word(prose),
        "long words": formulas.long_word_share(prose),
        "very long words": ratio(sum(len(word) > 10 for word in prose.words), words),
    }


def _sample(prose: Prose, limit: int) -> list[str]:
    """Sentences at even distances, with about `limit` words in all."""
    count = len(prose.sentences)
    wanted = min(count, math.ceil(count * limit / max(1, len(prose.words))))
    return [prose.sentences[(2 * n + 1) * count // (2 * wanted)] for n in range(wanted)]
