"""Get Pyodide ready. All that is done here is done once: a run never goes back further."""

import importlib
import site
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bookbuilder.browser.standins.install import install


def start(echo: Callable[[str], None], is_lab: bool) -> Any:
    """Returns the `Runner`."""
    install()
    _load_compiled_modules()
    sys.dont_write_bytecode = False  # going back undoes an import, but need not undo compiling
    # Going back cannot undo what was done to the browser, so the code gets no way to reach it.
    for name in ("js", "pyodide_js"):
        sys.modules[name] = None  # type: ignore[assignment]

    # These import matplotlib, which cannot be done before its stand-ins are there.
    from bookbuilder.browser.worker.runner import Runner
    from bookbuilder.session.figures import use_book_fonts, warm_up

    use_book_fonts()
    warm_up()
    return Runner(echo, is_lab)


def _load_compiled_modules() -> None:
    """The browser keeps its own record of these, so none may first be loaded during a run."""
    packages = Path(site.getsitepackages()[0])
    for library in sorted(packages.rglob("*.so")):
        name = library.relative_to(packages).as_posix().partition(".")[0]
        importlib.import_module(name.replace("/", "."))
