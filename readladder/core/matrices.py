"""Sparse matrices among a folder's arrays."""

import numpy as np
from scipy.sparse import csr_array

from readladder.core.arrays import Array, Arrays


def pack_matrix(name: str, matrix: csr_array) -> dict[str, Array]:
    """The arrays from which `matrix_in(arrays, name)` reads."""
    return {
        f"{name}_data": matrix.data,
        f"{name}_indices": matrix.indices,
        f"{name}_bounds": np.append(matrix.indptr, matrix.shape[1]).astype(matrix.indptr.dtype),
    }


def matrix_in(arrays: Arrays, name: str) -> csr_array:
    """A copy, since SciPy sorts in place."""
    bounds, width = np.split(arrays[f"{name}_bounds"], [-1])
    entries = arrays[f"{name}_data"], arrays[f"{name}_indices"], bounds
    return csr_array(entries, (len(bounds) - 1, width.item()), copy=True)
