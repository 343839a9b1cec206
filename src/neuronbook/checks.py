"""Turn what a caller passes into float arrays, or say what is wrong with it."""

from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_numbers(name: str, values: ArrayLike) -> Array:
    """A read-only copy in floats, so that the caller's array stays as it is."""
    try:
        array = np.array(values, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers, in rows of one length: {error}") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but holds {array[~np.isfinite(array)][0]}")
    array.flags.writeable = False
    return array


def as_inputs(x: ArrayLike, width: int) -> Array:
    """One example, or a batch of rows, with `width` inputs each."""
    x = as_numbers("x", x)
    if x.ndim not in (1, 2) or x.shape[-1] != width:
        raise ValueError(f"x must have {width} inputs for each example, but has shape {x.shape}")
    return x


def as_rows(name: str, rows: ArrayLike) -> Array:
    """A table with at least one row and one column."""
    rows = as_numbers(name, rows)
    if rows.ndim != 2 or rows.size == 0:
        raise ValueError(f"{name} must have one or more rows of numbers, not shape {rows.shape}")
    return rows


def as_labels(y: ArrayLike, count: int) -> Array:
    """`count` labels, each 0 or 1, given flat or as a column."""
    y = as_numbers("y", y)
    if y.shape not in ((count,), (count, 1)):
        raise ValueError(f"y must have one label for each of {count} rows, not shape {y.shape}")
    if (wrong := y[(y != 0) & (y != 1)]).size:
        raise ValueError(
            f"y must hold the labels 0 and 1, but holds {wrong[0]:g}. "
            "If your labels are -1 and 1, convert them with (y + 1) // 2"
        )
    return y.ravel()


def as_examples(X: ArrayLike, y: ArrayLike, width: int | None = None) -> tuple[Array, Array]:
    """Rows of inputs, of the given `width` if there is one, and a label for each."""
    X = as_rows("X", X)
    if width is not None:
        X = as_inputs(X, width)
    return X, as_labels(y, len(X))


def check_rate(learning_rate: float) -> None:
    if not (isinstance(learning_rate, Real) and 0 < float(learning_rate) < np.inf):
        raise ValueError(f"learning_rate must be a positive number, not {learning_rate!r}")


def check_count(name: str, count: int, least: int = 1) -> None:
    if not isinstance(count, Integral) or count < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {count!r}")


def check_choice(name: str, choice: str, choices: Collection[str]) -> None:
    if choice not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {choice!r}")
