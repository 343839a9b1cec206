"""The source that `include` asks for."""

import ast
import inspect
import pkgutil
import textwrap
from typing import Any


def listing(name: str) -> str:
    """The source of a module, class or function, with each docstring cut to its first line."""
    target: Any = pkgutil.resolve_name(name)
    source = textwrap.dedent(inspect.getsource(getattr(target, "fget", target)))
    lines = source.splitlines()
    documented = [
        (node.body[0], summary)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
        and (summary := (ast.get_docstring(node) or "").partition("\n")[0])
    ]
    for docstring, summary in sorted(documented, key=lambda pair: -pair[0].lineno):
        short = f'{" " * docstring.col_offset}"""{summary}"""'
        lines[docstring.lineno - 1 : docstring.end_lineno] = [short]
    return "\n".join(lines)
