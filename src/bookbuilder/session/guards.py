"""An assert in hidden code guards a sentence. When it fails, that is noted and the code goes on."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

GUARD = "__guard__"


def only_guards(code: str) -> bool:
    """Whether the code is nothing but asserts, and they give no name a value."""
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return False
    names_something = any(isinstance(node, ast.NamedExpr) for node in ast.walk(tree))
    return not names_something and all(isinstance(node, ast.Assert) for node in tree.body)


@contextmanager
def noting(failures: list[Exception]) -> Iterator[None]:
    try:
        yield
    except Exception as failure:  # a guard that raises cannot vouch for its sentence either
        failures.append(failure)


class Guarded(ast.NodeTransformer):
    """Puts each assert under `with __guard__():`."""

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Try):
            return node  # these may mean to raise, or to catch
        if isinstance(node, ast.Assert):
            guard = ast.withitem(ast.Call(ast.Name(GUARD, ast.Load()), [], []))
            return ast.fix_missing_locations(ast.copy_location(ast.With([guard], [node]), node))
        return self.generic_visit(node)
