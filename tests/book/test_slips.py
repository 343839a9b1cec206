"""Every check rejects a beginner's slips with a hint that fits, and accepts any right answer.

Most of the wrong answers are made from the solution by rule. The rest are in `cases/<page>.toml`:

    [exercises."Draw the boundary"]
    slips = [["+ bias", "- bias", "words of the hint"], ["a whole answer", "words of the hint"]]
    right = [["text of the solution", "what replaces it"], ["a whole answer"]]
    harmless = ["z >= 0 -> z > 0"]  # changes made by rule that leave the answer right
"""

import ast
import copy
import inspect
import re

import numpy as np
import pytest
from book.pages import EXERCISES, cases, replaced

REJECTED = ("hint", "error in the answer")
FLIPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.USub: ast.UAdd,
    ast.GtE: ast.Gt,
    ast.Gt: ast.GtE,
    ast.LtE: ast.Lt,
    ast.Lt: ast.LtE,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
}

every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=repr)


def functions_of(exercise):
    body = ast.parse(exercise.solution).body
    return [f for f in body if isinstance(f, ast.FunctionDef) and f.name in exercise.asked_for]


every_function = pytest.mark.parametrize(
    ("exercise", "function"),
    [pytest.param(e, f, id=f"{e}: {f.name}") for e in EXERCISES for f in functions_of(e)],
)


def listed(exercise, kind):
    return cases(exercise.page).get("exercises", {}).get(exercise.title, {}).get(kind, [])


def every_listed(kind):
    rows = [(e, n, case) for e in EXERCISES for n, case in enumerate(listed(e, kind), 1)]
    params = [pytest.param(e, case, id=f"{e} {n}") for e, n, case in rows]
    return pytest.mark.parametrize(("exercise", "case"), params)


def written(exercise, change):
    return change[0] if len(change) == 1 else replaced(exercise.solution, *change)


def verdicts(exercise, change):
    """Check's verdict on the solution, with `change` made to each thing asked for in turn."""

    def swap(value):
        if callable(value):
            return lambda *args, **keywords: change(value(*args, **keywords))
        return change(value)

    assert exercise.asked_for
    return [exercise.attempt(exercise.solution, **{name: swap}) for name in exercise.asked_for]


def each_part(change):
    """`change`, applied inside tuples and lists."""

    def apply(value):
        return type(value)(map(apply, value)) if isinstance(value, tuple | list) else change(value)

    return apply


@every_exercise
def test_the_solution_passes_and_the_starter_gets_a_hint(exercise):
    assert exercise.attempt(exercise.solution).kind == "correct"
    assert exercise.attempt(exercise.starter.code).kind == "hint"


@every_function
def test_a_missing_return_is_named(exercise, function):
    silent = {function.name: lambda _: lambda *args, **keywords: None}
    kind, message = exercise.attempt(exercise.solution, **silent)
    assert kind == "hint", message
    assert "return" in message.lower()


@every_exercise
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_result_that_is_not_finite_is_named(exercise, bad):
    spoilt = []

    def spoil(part):
        spoilt.append(part)
        return part if part is None else part * 0 + bad

    for kind, message in verdicts(exercise, each_part(spoil)):
        assert kind == "hint", message
        only_counts = all(part is None or isinstance(part, int) for part in spoilt)
        assert only_counts or re.search(r"\b(nan|inf|finite|infinite)\b", message, re.I), message


WRONG_KINDS = {
    "nothing": lambda value: None,
    "text": str,
    "twice": lambda value: [value, value],
    "empty": lambda value: [],
    "parts missing": each_part(lambda part: None),
    "parts doubled": each_part(lambda part: np.array([part, part])),
}


@every_exercise
@pytest.mark.parametrize("wrong", WRONG_KINDS)
def test_the_wrong_type_or_shape_gets_a_hint(exercise, wrong):
    for kind, message in verdicts(exercise, WRONG_KINDS[wrong]):
        assert kind == "hint", message


STYLES = {
    "plain Python": each_part(lambda part: np.asarray(part).tolist()),
    "NumPy": each_part(lambda part: np.asarray(part)[()]),
    "floats": each_part(lambda part: part if part is None else part * 1.0),
    "tuple for list": lambda value: tuple(value) if isinstance(value, list) else value,
    "list for tuple": lambda value: list(value) if isinstance(value, tuple) else value,
    "array for list": lambda value: (
        np.array(value) if isinstance(value, list) and all(map(np.isscalar, value)) else value
    ),
}


@every_exercise
@pytest.mark.parametrize("style", STYLES)
def test_the_same_result_in_another_type_is_correct(exercise, style):
    for kind, message in verdicts(exercise, STYLES[style]):
        assert kind == "correct", message


def frozen(argument):
    """Make a function keep the first value of `argument`, as if that were typed into its body."""

    def swap(function):
        first = {}

        def call(*args, **keywords):
            given = inspect.signature(function).bind(*args, **keywords)
            given.apply_defaults()
            first.setdefault(argument, copy.deepcopy(given.arguments[argument]))
            return function(**given.arguments | copy.deepcopy(first))

        return call

    return swap


@every_function
def test_the_check_varies_every_argument(exercise, function):
    for argument in function.args.args:
        kind, message = exercise.attempt(exercise.solution, **{function.name: frozen(argument.arg)})
        assert kind in REJECTED, f"{argument.arg} can be ignored: {message}"


def small_changes(node):
    """Copies of `node` with a flipped operator, a number off by one, or a return left out."""
    changed = copy.deepcopy(node)
    if isinstance(node, ast.BinOp | ast.UnaryOp | ast.AugAssign) and type(node.op) in FLIPS:
        changed.op = FLIPS[type(node.op)]()
        yield changed
    elif isinstance(node, ast.Compare) and type(node.ops[0]) in FLIPS:
        changed.ops[0] = FLIPS[type(node.ops[0])]()
        yield changed
    elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield ast.Constant(node.value + 1)
    elif isinstance(node, ast.Return) and ast.unparse(node) not in ("return", "return None"):
        yield ast.Expr(node.value)


def mutants(code, function):
    """Each small change to the function's body: its name, and the whole answer with it made."""
    lines = code.encode().splitlines(keepends=True)
    for node in (node for statement in function.body for node in ast.walk(statement)):
        for changed in small_changes(node):
            before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
            after = b"".join(lines[node.end_lineno - 1 :])[node.end_col_offset :]
            new = ast.unparse(changed)
            text = f"({new})" if isinstance(changed, ast.expr) else new
            yield f"{ast.unparse(node)} -> {new}", before.decode() + text + after.decode()


@every_function
def test_small_changes_to_the_solution_are_rejected(exercise, function):
    tried = [(name, exercise.attempt(code)) for name, code in mutants(exercise.solution, function)]
    assert tried
    assert [(name, v.message) for name, v in tried if v.kind == "error in the check"] == []
    assert {name for name, v in tried if v.kind == "correct"} == set(listed(exercise, "harmless"))


@every_listed("slips")
def test_a_slip_gets_the_hint_that_fits(exercise, case):
    *change, words = case
    kind, message = exercise.attempt(written(exercise, change))
    assert kind in REJECTED, message
    assert words in message


@every_listed("right")
def test_another_right_answer_is_correct(exercise, case):
    kind, message = exercise.attempt(written(exercise, case))
    assert kind == "correct", message


@pytest.mark.parametrize("page", sorted({exercise.page for exercise in EXERCISES}))
def test_the_listed_cases_name_real_exercises(page):
    titles = {exercise.title for exercise in EXERCISES if exercise.page == page}
    assert cases(page).get("exercises", {}).keys() <= titles
