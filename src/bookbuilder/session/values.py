"""A value as the text that a claim or an explorable figure needs."""

import json
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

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
    if len(text := format(value, spec)) > 2000:
        raise ValueError("an inserted value may have 2,000 characters; print this in a block")
    return text


def as_json(value: object) -> str:
    if not isinstance(value, dict):
        raise TypeError("an explorable block must end with a dict of the data to draw")
    return json.dumps(
        value, default=lambda array: array.tolist(), separators=(",", ":"), allow_nan=False
    )
