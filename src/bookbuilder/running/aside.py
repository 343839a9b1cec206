"""Inside a page's process: run a claim, a guard or an attempt, and leave the page as it was."""

import copy
import json
import os
import random
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from matplotlib import font_manager

from bookbuilder.session.screen import is_drawing

Report = dict[str, Any]


def in_a_fork(work: Callable[[], Report]) -> Report:
    """Whatever the work changes is lost with the copy of the process that did it."""
    _unload_fonts()
    reading, writing = os.pipe()
    random_state = random.getstate()
    with warnings.catch_warnings(action="ignore"):  # about a kernel's threads, which it never uses
        child = os.fork()
    if child == 0:
        try:
            random.setstate(random_state)  # Python seeds it afresh in every fork
            with os.fdopen(writing, "w") as pipe:
                print(json.dumps(work()), file=pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        report = pipe.readline()
    _, status = os.waitpid(child, 0)
    if not report:
        os._exit(abs(os.waitstatus_to_exitcode(status)))  # as if the work had been done here
    return json.loads(report)


def _unload_fonts() -> None:
    """Matplotlib does this in every fork. Doing it once beforehand makes each an eighth cheaper."""
    with suppress(AttributeError):
        font_manager._get_font.cache_clear()  # type: ignore[attr-defined]


def on_copies(work: Callable[[], Report], names: dict[str, Any], used: set[str]) -> Report:
    """Swap the `used` variables for copies in place, so that the page's functions see those too.

    Unlike a fork, this cannot protect a generator, a closure or a module's own state.
    """
    originals, states = dict(names), (random.getstate(), np.random.get_state())
    copies: dict[int, Any] = {}  # shared, so that two names for one thing stay so
    for name, value in originals.items():
        if name in used and not is_drawing(value):
            with suppress(Exception):  # a module or an open file has no copy
                names[name] = copy.deepcopy(value, with_this := dict(copies))
                copies = with_this  # a copy that fails leaves half-made things behind
    try:
        return work()
    finally:
        names.clear()
        names.update(originals)
        random.setstate(states[0])
        np.random.set_state(states[1])
