"""Most claims only read a number. One that provably can do nothing else needs no fork."""

import ast
import builtins
from typing import Any

import numpy as np

NUMBERS = (int, float, np.int64, np.float64)
# No call, assignment, attribute or iteration: on plain numbers, these make new values only.
READING = (
    *(ast.Name, ast.Load, ast.Constant, ast.Tuple, ast.Subscript, ast.Slice),
    *(ast.BinOp, ast.operator, ast.UnaryOp, ast.unaryop),
)
BUILT_IN_LEN = len


def only_reads(expression: str, names: dict[str, Any]) -> bool:
    try:
        return _only_reads(ast.parse(expression, mode="eval").body, names)
    except SyntaxError:
        return False


def _only_reads(node: ast.AST, names: dict[str, Any]) -> bool:
    match node:
        case ast.Call(func=ast.Name("len"), args=[argument], keywords=[]):
            is_pythons_own = names.get("len", builtins.len) is BUILT_IN_LEN
            return is_pythons_own and _only_reads(argument, names)
        case ast.Name(name):
            return _is_plain(names.get(name))
    children = ast.iter_child_nodes(node)
    return isinstance(node, READING) and all(_only_reads(child, names) for child in children)


def _is_plain(value: Any) -> bool:
    """Exact types, because a subclass could do anything when it is read."""
    if type(value) is np.ndarray:
        return value.dtype.kind in "biuf"
    if type(value) in (list, tuple):
        return all(type(item) in NUMBERS for item in value)
    return type(value) in NUMBERS
