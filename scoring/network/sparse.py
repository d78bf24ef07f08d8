"""Sparse products for small tables, where scipy's checks take three times as long as its sums."""

from typing import Any

import numpy as np

from scoring.arrays import Array


class Sparse:
    """A CSR or CSC array, applied to [column, examinee]."""

    def __init__(self, matrix: Any) -> None:
        # These kernels are private, so requirements.txt admits only versions known to have them.
        from scipy.sparse import _sparsetools

        self._for_one = getattr(_sparsetools, f"{matrix.format}_matvec")
        self._for_many = getattr(_sparsetools, f"{matrix.format}_matvecs")
        self._rows, self._columns = matrix.shape
        self._entries = matrix.indptr, matrix.indices, matrix.data.astype(float, copy=False)

    def __matmul__(self, values: Array) -> Array:
        return self.add(values, np.zeros((self._rows, values.shape[1])))

    def add(self, values: Array, to: Array) -> Array:
        """`to += self @ values`"""
        columns, width = values.shape
        if columns != self._columns or to.shape != (self._rows, width):
            raise ValueError(f"{values.shape} and {to.shape} do not fit the matrix")
        if width == 1:
            self._for_one(self._rows, columns, *self._entries, values, to)
        else:
            self._for_many(self._rows, columns, width, *self._entries, values, to)
        return to
