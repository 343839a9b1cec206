"""Tell the author's code from Python's, the installed packages' and the builder's."""

import os
import site
import sys
import sysconfig
import traceback

from bookbuilder.folders import PACKAGE

PACKAGES = tuple(
    folder + os.sep for folder in (*site.getsitepackages(), site.getusersitepackages())
)
STANDARD_LIBRARY = sysconfig.get_path("stdlib") + os.sep
BUILDER = f"{PACKAGE}{os.sep}"


def is_installed(filename: str) -> bool:
    return filename.startswith((*PACKAGES, STANDARD_LIBRARY, "<frozen "))


def is_authors(filename: str) -> bool:
    return not is_installed(filename) and not filename.startswith(BUILDER)


def go_betweens() -> list[str]:
    """The installed modules through which the author's code got here, innermost first."""
    modules = []
    for frame, _ in traceback.walk_stack(sys._getframe()):
        filename = frame.f_code.co_filename
        if is_authors(filename):
            break
        if not filename.startswith(BUILDER):
            modules.append(frame.f_globals.get("__name__", ""))
    return modules


def is_within(module: str, *packages: str) -> bool:
    return any(module == package or module.startswith(f"{package}.") for package in packages)
