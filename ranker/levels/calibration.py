"""How one domain turns a text's language and its concepts into levels."""

from dataclasses import asdict, dataclass

import numpy as np

from readladder.core.arrays import Array, pack_json, unpack_json
from readladder.core.scale import bounded


@dataclass(frozen=True)
class Calibration:
    """Pages of the domain and texts from outside it go through the same few numbers.

    A score is a level before it is recalibrated by pins and bounded to the scale.
    """

    method: str = "default"
    weight: float = 0.0  # the concept score's share of the blend
    offset: float = 0.0  # offset + slope * need is the concept score
    slope: float = 1.0
    doubt: float = 0.0  # a page with this many concepts gets half of that share
    shift: float = 0.0  # shift + stretch * score is the score as pins recalibrate it
    stretch: float = 1.0

    def blend(self, own: Array, need: Array, concepts: Array) -> tuple[Array, Array]:
        """Blended and concept scores, from language scores and what so many concepts need."""
        concept = np.where(np.isnan(own), np.nan, self.offset + self.slope * need)
        weight = self.weight * concepts / np.maximum(concepts + self.doubt, 1)
        return np.where(np.isnan(concept), own, own + weight * (concept - own)), concept

    def calibrated(self, scores: Array) -> Array:
        return bounded(self.shift + self.stretch * scores).astype(np.float32)

    def packed(self) -> Array:
        return pack_json(asdict(self))

    @classmethod
    def unpacked(cls, array: Array) -> "Calibration":
        return cls(**unpack_json(array))
