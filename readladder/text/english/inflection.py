"""English plurals and possessives, undone without a dictionary."""

import re

IRREGULAR = {
    "alveoli": "alveolus", "analyses": "analysis", "apices": "apex", "appendices": "appendix",
    "atria": "atrium", "automata": "automaton", "axes": "axis", "bacilli": "bacillus",
    "bacteria": "bacterium", "bronchi": "bronchus", "calculi": "calculus", "calves": "calf",
    "children": "child", "cilia": "cilium", "cortices": "cortex", "criteria": "criterion",
    "diagnoses": "diagnosis", "emboli": "embolus", "extrema": "extremum", "feet": "foot",
    "flagella": "flagellum", "foci": "focus", "fungi": "fungus", "ganglia": "ganglion",
    "geese": "goose", "genera": "genus", "glomeruli": "glomerulus", "halves": "half",
    "hedra": "hedron", "helices": "helix", "hypotheses": "hypothesis", "indices": "index",
    "infima": "infimum", "knives": "knife", "leaves": "leaf", "lemmata": "lemma", "lice": "louse",
    "loci": "locus", "matrices": "matrix", "maxima": "maximum", "men": "man", "mice": "mouse",
    "minima": "minimum", "mitochondria": "mitochondrion", "moduli": "modulus", "nuclei": "nucleus",
    "ova": "ovum", "parentheses": "parenthesis", "phenomena": "phenomenon", "phyla": "phylum",
    "quanta": "quantum", "radii": "radius", "rhombi": "rhombus", "septa": "septum", "sera": "serum",
    "sheaves": "sheaf", "simplices": "simplex", "spectra": "spectrum", "stimuli": "stimulus",
    "stomata": "stoma", "strata": "stratum", "suprema": "supremum", "taxa": "taxon",
    "teeth": "tooth", "testes": "testis", "thrombi": "thrombus", "topoi": "topos", "tori": "torus",
    "vertices": "vertex", "villi": "villus", "vortices": "vortex", "wolves": "wolf",
    "women": "woman",
}  # fmt: skip

# These also end compounds, such as "submatrices". Most don't: "specimen" holds no men.
_COMPOUNDED = (
    "bacilli", "bacteria", "children", "cilia", "hedra", "helices", "indices", "matrices",
    "nuclei", "phyla", "sheaves", "simplices", "spectra", "strata", "vertices", "villi",
)  # fmt: skip

# Singulars that the rules would cut, and so part from their plurals or join to another word.
_WHOLE = frozenset({"aids", "alias", "atlas", "basis", "bias", "lens", "news", "pancreas"})

_ENDING = re.compile(
    r"""
      (?<=s)is$                     # hypothesis, to meet hypotheses
    | (?<=[sxzo])es?$ | (?<=[cs]h)es?$  # viruses, boxes; and dose, to meet doses
    | (?<=a)e$                      # larvae
    | (?<![sui])s$
    """,
    re.VERBOSE,
)


def regular(word: str) -> str:
    """The singular of an irregular plural, and any other word as it is."""
    if word.endswith(_COMPOUNDED):
        plural = next(filter(word.endswith, _COMPOUNDED))
        return word.removesuffix(plural) + IRREGULAR[plural]
    return IRREGULAR.get(word, word)


def uninflected(word: str) -> str:
    """What a noun's singular and plural have in common. It need not be a word itself."""
    word = regular(word)
    if word in _WHOLE or len(word) <= 2:
        return word
    if len(word) > 4 and word.endswith(("ies", "ie")):
        return word.removesuffix("s").removesuffix("ie") + "y"
    shorter = _ENDING.sub("", word, count=1)
    return shorter if len(shorter) >= 3 else word.removesuffix("s") if len(word) > 3 else word
