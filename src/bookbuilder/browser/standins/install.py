"""Answers matplotlib's imports of its compiled parts, and of what cannot work without them."""

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from tempfile import mkdtemp
from types import ModuleType

from bookbuilder.browser.standins.font_list import write_font_list
from bookbuilder.browser.standins.refusal import refuse, refusing_all

STAND_INS = {
    "kiwisolver": "solver",
    "matplotlib._c_internal_utils": "desktop",
    "matplotlib._image": "resampling",
    "matplotlib._path": "paths",
    "matplotlib.backends.backend_agg": "canvas",
    "matplotlib.backends.backend_mixed": "meshes",
    "matplotlib.ft2font": "fonts",
    "PIL.Image": "png",
    "PIL.PngImagePlugin": "png",
}
# These must import, but nothing in them works.
HOLLOW = {
    "matplotlib._qhull": "draw on a mesh of triangles",
    "matplotlib._tri": "draw on a mesh of triangles",
    "matplotlib.dviread": "set text with LaTeX (usetex)",
    "matplotlib.texmanager": "set text with LaTeX (usetex)",
}
BACKEND = "matplotlib.backends.backend_"


def install() -> None:
    """Call this before matplotlib is imported. It loads nothing until matplotlib asks."""
    if "matplotlib" in sys.modules:
        raise RuntimeError("install() must be called before matplotlib is imported")
    settings = mkdtemp(prefix="matplotlib-")
    write_font_list(Path(settings))
    # Most fonts come without their shapes, so a saved SVG keeps its text as text.
    Path(settings, "matplotlibrc").write_text("svg.fonttype: none", "utf-8")
    os.environ.update(MPLBACKEND="agg", MPLCONFIGDIR=settings)
    sys.meta_path.insert(0, Importer())


class Importer:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name in STAND_INS or name in HOLLOW:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        if name == "PIL":
            return ModuleSpec(name, None, is_package=True)
        if name.startswith("PIL."):
            refuse("use Pillow")
        if name.startswith(BACKEND) and name != f"{BACKEND}svg":
            refuse(f"use matplotlib's {name.removeprefix(BACKEND)} backend")
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python."""

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name in STAND_INS:
            sys.modules[name] = import_module(f"{__package__}.{STAND_INS[name]}")
        else:
            vars(module)["__getattr__"] = refusing_all(HOLLOW[name])
