from collections import defaultdict

import numpy as np
import pytest

from bookbuilder.running.harmless import only_reads

NAMES = {
    "n": 3,
    "X": np.zeros((2, 2)),
    "history": [0.5, 0.25],
    "counts": defaultdict(int),
    "nested": [defaultdict(int)],
    "things": np.array([defaultdict(int)]),
    "numbers": iter([1]),
}


@pytest.mark.parametrize(
    "claim", ["n", "-X[0, 1:] @ X / n", "len(history) - 1", "(n, history[-1])"]
)
def test_arithmetic_on_plain_numbers_only_reads(claim):
    assert only_reads(claim, NAMES)
    assert not only_reads("len(X)", NAMES | {"len": print})


@pytest.mark.parametrize(
    "claim",
    [
        *("history.pop()", "X.fill(1)", "(n := 4)", "counts[0]", "nested[0][0]", "things[0][0]"),
        *("(*numbers,)", "next(numbers)", "len(history.pop())", "len(*numbers)", "missing", "n +"),
    ],
)
def test_all_else_is_run_aside(claim):
    assert not only_reads(claim, NAMES)
