"""Whether a page explains a concept or only mentions it: Zhao & Kan's open question in 4.1.3."""

import numpy as np

from indexer.arrays import Array

EXPLAINS = 2.0  # the treatment from which a page counts as explaining a concept


def treatment(count: Array, in_title: Array, in_heading: Array, share: Array) -> Array:
    """How fully a page treats a concept that makes up `share` of the page's mentions.

    A passing mention scores about 0.7. It takes a title or a heading and a mention besides, or
    some five mentions, to reach `EXPLAINS`. The share keeps a long page from winning by its length.
    """
    evidence = np.log1p(count) + 1.5 * (in_title > 0) + 0.8 * (in_heading > 0)
    return np.asarray(evidence * (0.85 + 0.75 * np.sqrt(share)), np.float32)
