"""Which uses of a name have the concept's sense: "a group of sheep" is no mention of "group".

Only a name that is one fairly common word is in doubt. Its sense is that of the sections that
treat it as a term, and is known by their other words: its profile. A page has the sense if one of
its sections that use the name fits the profile, since a text keeps to one sense of a word (Gale,
Church & Yarowsky, 1992). How well it must fit is learnt for each name.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from readladder.core.arrays import Array, Arrays
from readladder.indexer.concepts.usage import FEATURES, Usage, feature_of
from readladder.indexer.index.term_vectors import ranges
from readladder.text.languages import LANGUAGES
from readladder.text.words import fold

_IN_DOUBT, _EVERYDAY = 3.0, 4.0  # Zipf values: "kernel" is above the one, and "ring" the other
_DWELT = 3  # mentions in a section
_EXAMPLES = 16  # the sections from which a name's profiles are made
_ONE_SENSE = 0.06  # the mean cosine from which two clusters of examples are one
_PROFILE = 100  # words
_SHORT = 40  # different words; a section with fewer would fit by one or two of them
_AT_HOME = 0.08  # the fit, a cosine, from which a section is on the profile's topic
_KEY = 4.0  # times as common as in the language; a word that is, isn't there in its everyday sense
_STRAY = 0.4  # of the median fit
_RIVAL = 0.05  # of the evidence
_ENOUGH = 10  # sections besides the examples, for a median
_TERM_SHARE = 0.02  # of a word's sections treat it as a term
_RECURS = 0.1  # of a noun's sections in its sense dwell on it
_CHUNK = 1024  # sections


class _Profile(NamedTuple):
    features: Array
    weights: Array


_NO_PROFILE = _Profile(np.empty(0, np.int32), np.empty(0, np.float32))


def learn_senses(usage: Usage) -> tuple[Arrays, Array]:
    """The profiles of the names that are in doubt, and for each use whether it has the sense."""
    uses = usage.uses
    evidence = np.log1p(uses["count"]) * (1 + 2 * _as_term(uses) + uses["in_title"])
    names = np.unique(uses["name"][uses["zipf"] >= _IN_DOUBT])
    doubtful = np.flatnonzero(np.isin(uses["name"], names))
    keys = uses["section"], -evidence, uses["name"]
    doubtful = doubtful[np.lexsort([key[doubtful] for key in keys])]
    by_name = np.split(doubtful, uses["name"][doubtful].searchsorted(names))[1:]

    spread = np.bincount(usage.contexts.indices, minlength=FEATURES)
    examples = (own[:_EXAMPLES] for own in by_name)
    pairs = [_two_senses(usage, uses[each], evidence[each], spread) for each in examples]
    both = np.array([_fits(usage, _packed(names, [pair[n] for pair in pairs])) for n in (0, 1)])
    fits, chosen, least = both[0].copy(), [], []
    for own, pair in zip(by_name, pairs, strict=True):
        best = both[:, own].max(axis=0)
        home, nearer = best >= _AT_HOME, both[:, own].argmax(axis=0)
        claimed = np.bincount(nearer, evidence[own] * home, 2)
        senses = _senses_kept(uses[own][home], nearer[home], int(claimed.argmax()))
        fits[own] = both[:, own][senses].sum(axis=0)
        chosen.append(_joined([pair[each] for each in senses]))
        passing, stray = _least_fits(usage, uses[own], fits[own], best[_EXAMPLES:])
        # Where it is treated as a term, only a second technical sense is reason to doubt it.
        as_term = stray * (claimed.min() > _RIVAL * claimed.sum())
        least.append((passing, as_term, np.median(uses["plainness"][own])))
    profiles = {**_packed(names, chosen), "least": np.array(least, np.float32).reshape(-1, 3)}
    return profiles, _fitting(usage, profiles, fits)


def in_sense(usage: Usage, profiles: Arrays) -> Array:
    """For each use in one text, whether it has the sense that was learnt from other pages.

    A text that has no sure name is on another subject altogether, unless half of its other names
    fit, and more than one.
    """
    kept = _fitting(usage, profiles, _fits(usage, profiles))
    on_subject = (usage.uses["zipf"] < _IN_DOUBT).any() or kept.sum() >= max(len(kept) / 2, 2)
    return np.asarray(kept & on_subject)


def terms_among(usage: Usage, kept: Array, names: int) -> Array:
    """For each name, whether it is more than an everyday word to these pages."""
    uses, zipf = usage.uses, np.zeros(names)
    np.maximum.at(zipf, uses["name"], uses["zipf"].astype(float))

    def total(values: Array | None = None) -> Array:
        return np.bincount(uses["name"], values, names)

    # "Work" is a term of physics, but any book has a heading "Another way".
    vague = total(_is_generic(uses, usage.language)) > total() / 2
    surely = total(kept & _as_term(uses)) > _TERM_SHARE * total(kept)
    noted = uses["in_title"] | uses["in_heading"] | uses["defined"]
    dwelt = uses["count"] >= np.where(noted, _DWELT, 3 * _DWELT)
    treated = total(kept & (dwelt | _titled(uses))) > _TERM_SHARE * total(kept)
    noun = total(uses["noun"]) > _TERM_SHARE * total()
    key = total(uses["count"]) >= np.where(noun, 1, 2) * _KEY * _expected(zipf, usage.words)
    # A text that names its topic once names it again, far more often than by chance (Church, 2000).
    repeated = total(kept & (uses["count"] >= _DWELT))
    recurs = (repeated > 1) & (repeated >= _RECURS * np.where(noun, total(kept), 2 * total()))
    return np.where(vague, surely, (zipf < _EVERYDAY) | key | treated | recurs)


def _is_generic(uses: Array, language: str) -> Array:
    """Whether each use is of a word that any book has, whatever its subject."""
    return np.asarray(np.isin(uses["feature"], _generic_features(language)) & (uses["zipf"] > 0))


@cache
def _generic_features(language: str) -> list[int]:
    grammar = LANGUAGES[language].grammar
    listed = f"{grammar.vague_nouns} {grammar.furniture_nouns}".split()
    return [0, *(feature_of(fold(word, language), language) for word in listed)]


def _senses_kept(uses: Array, senses: Array, main: int) -> list[int]:
    """The main sense, and the other too if pages in plainer words treat it as a term.

    The two are then most often one sense at two levels, as with "radius".
    """
    sizes = np.bincount(senses, minlength=2)
    plainer = (np.bincount(senses, uses["plainness"], 2) / np.maximum(sizes, 1)).argmax()
    return [0, 1] if plainer != main and _as_term(uses[senses == plainer]).any() else [main]


def _as_term(uses: Array) -> Array:
    return np.asarray((uses["headed"] | uses["defined"]) & (uses["count"] >= _DWELT))


def _titled(uses: Array) -> Array:
    return np.asarray(uses["in_title"] & uses["headed"])


def _expected(zipf: Array, words: int) -> Array:
    """How often so many words of the language at large have a word."""
    return np.asarray(10 ** (zipf.astype(float) - 9) * words)


def _two_senses(usage: Usage, examples: Array, evidence: Array, spread: Array) -> list[_Profile]:
    """The profiles of the two clusters of a name's examples that have the most evidence."""
    bounds = usage.contexts.indptr
    sizes = bounds[examples["section"] + 1] - bounds[examples["section"]]
    entries = usage.contexts.indices[ranges(bounds[examples["section"]], sizes)]
    features, columns = np.unique(entries, return_inverse=True)
    rows = np.zeros((len(examples), len(features)))
    rows[np.arange(len(examples)).repeat(sizes), columns] = 1
    rows *= np.log((len(usage.page_of) + 1) / spread[features])
    # A word of one section links it to no other, and the name itself links them all.
    rows[:, (spread[features] == 1) | (features == examples["feature"][0])] = 0
    rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    clusters = np.ones(1, int)
    if len(examples) > 1:
        distances = (1 - rows @ rows.T)[np.triu_indices(len(rows), 1)].clip(0).round(6)
        clusters = fcluster(linkage(distances, "average"), 1 - _ONE_SENSE, "distance")

    def profile(cluster: int) -> _Profile:
        centre = (evidence * (clusters == cluster)) @ rows
        best = np.argsort(-centre.round(6), kind="stable")[:_PROFILE]
        weights = centre[best] / max(np.linalg.norm(centre[best]), 1e-9)
        return _Profile(features[best], weights.astype(np.float32))

    return [*map(profile, np.argsort(-np.bincount(clusters, evidence), kind="stable")[:2])]


def _joined(profiles: Sequence[_Profile]) -> _Profile:
    return _Profile(*map(np.concatenate, zip(_NO_PROFILE, *profiles, strict=True)))


def _packed(names: Array, profiles: Sequence[_Profile]) -> Arrays:
    features, weights = _joined(profiles)
    bounds = np.cumsum([0, *(len(each.features) for each in profiles)])
    return {"names": names, "bounds": bounds, "features": features, "weights": weights}


def _fits(usage: Usage, profiles: Arrays) -> Array:
    """For each use, the cosine of its section's words with its name's profile, or else 1."""
    uses, names = usage.uses, profiles["names"]
    entries = profiles["weights"], profiles["features"], profiles["bounds"]
    by_feature = csr_array(entries, (len(names), FEATURES)).T.tocsr()
    asked = np.flatnonzero(np.isin(uses["name"], names))
    asked = asked[uses["section"][asked].argsort()]
    firsts = range(0, len(usage.page_of), _CHUNK)
    chunks = np.split(asked, uses["section"][asked].searchsorted(firsts))[1:]
    fits, sizes = np.ones(len(uses), np.float32), np.diff(usage.contexts.indptr)
    for first, chunk in zip(firsts, chunks, strict=True):
        sums = (usage.contexts[first : first + _CHUNK] @ by_feature).toarray()
        sections, columns = uses["section"][chunk], names.searchsorted(uses["name"][chunk])
        fits[chunk] = sums[sections - first, columns] / np.sqrt(np.maximum(sizes[sections], _SHORT))
    return fits


def _least_fits(usage: Usage, uses: Array, fits: Array, others: Array) -> tuple[float, float]:
    """How well a passing mention must fit a name's profile, and the fit below which one is stray.

    Away from its topic, "cell" is still far commoner in a biology book than in the language, and
    "group" in a maths book is not. A name that mostly keeps to the topics of its senses, as the
    fits of the `others` show, is something else outside them.
    """
    usual = float(np.median(others)) if len(others) >= _ENOUGH else 0.0
    stray = _STRAY * usual if usual >= _AT_HOME else 0.0
    away = fits < _AT_HOME
    elsewhere = usage.words - usage.lengths[uses["section"][~away]].sum()
    expected = _expected(uses["zipf"], elsewhere).max()
    key = (
        uses["count"][away].sum() >= _KEY * expected and not _is_generic(uses, usage.language).any()
    )
    everyday = not (key or away.all())
    return max(stray, _AT_HOME * everyday), stray


def _fitting(usage: Usage, profiles: Arrays, fits: Array) -> Array:
    uses, kept = usage.uses, np.ones(len(fits), bool)
    asked = np.flatnonzero(np.isin(uses["name"], profiles["names"]))
    rows = profiles["names"].searchsorted(uses["name"][asked])
    as_term = (_as_term(uses) | _titled(uses))[asked]
    least, least_as_term, plainness = profiles["least"][rows].T
    fit = fits[asked] >= np.where(as_term, least_as_term, least)
    fit |= as_term & (uses["plainness"][asked] > plainness)  # A child's "sphere" is a sphere.
    on_page = rows * (usage.page_of.max(initial=0) + 1) + usage.page_of[uses["section"][asked]]
    kept[asked] = np.isin(on_page, on_page[fit])
    return kept
