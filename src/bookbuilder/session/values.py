"""A value as the text that a claim or an explorable figure needs."""

import json
from collections.abc import Sequence, Sized
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeGuard, cast

import numpy as np

from bookbuilder.session.screen import ADDRESS


def as_numbers(value: Any) -> list[str]:
    """Each number in it, with all its digits."""
    is_list = isinstance(value, list | tuple | np.ndarray)
    return [_exactly(number) for number in (np.ravel(value) if is_list else [value])]


def _exactly(number: object) -> str:
    if isinstance(number, bool) or not isinstance(number, Real | Decimal):
        raise TypeError(f"a claim needs a number, but this is {repr(number)[:60]}")
    return str(number if isinstance(number, Integral | np.floating | Decimal) else float(number))


def as_inserted(value: object, spec: str) -> str:
    if value is None or ADDRESS.search(str(value)):
        raise TypeError(f"there is no value to insert: this is {type(value).__name__}")
    cells = as_cells(value, spec) if spec else None  # a list takes no format itself
    text = _as_tuples(cells) if cells else format(value, spec)
    if len(text) > 2000 or (isinstance(value, np.ndarray) and value.size > 400):
        raise ValueError("an inserted value may have 2,000 characters or 400 numbers; print it")
    return text


def as_cells(value: object, spec: str) -> list[Any] | None:
    """A vector as a list of texts, or a matrix as a list of those, for a formula to lay out."""

    def is_list(value: object) -> TypeGuard[Sequence[object]]:
        is_array = isinstance(value, np.ndarray) and value.ndim > 0
        return (is_array or isinstance(value, list | tuple)) and len(cast(Sized, value)) > 0

    def vector(value: object) -> list[str] | None:
        if not is_list(value) or not all(isinstance(cell, Real) for cell in value):
            return None
        return [format(cell, spec) if spec else str(cell) for cell in value]

    if not is_list(value):
        return None
    rows = [vector(row) for row in value]
    is_matrix = all(row and len(row) == len(rows[0] or []) for row in rows)
    return rows if is_matrix else vector(value)


def _as_tuples(cells: list[Any] | str) -> str:
    return cells if isinstance(cells, str) else f"({', '.join(map(_as_tuples, cells))})"


def as_json(value: object) -> str:
    if not isinstance(value, dict):
        raise TypeError("an explorable block must end with a dict of the data to draw")
    return json.dumps(
        value, default=lambda array: array.tolist(), separators=(",", ":"), allow_nan=False
    )
