"""Inside a page's process: run its steps strictly, noting what they read and where they fail."""

import re
import sys
import threading
import warnings
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from bookbuilder.running.aside import Report, in_a_fork, on_copies
from bookbuilder.running.errors import explain, line_in
from bookbuilder.running.pool import can_fork
from bookbuilder.running.recorder import Recorder
from bookbuilder.session.screen import Screen
from bookbuilder.session.session import CHECK_FILE, Result, Session, file_of
from bookbuilder.session.steps import Outcome, Step


class Supervisor:
    def __init__(
        self, root: Path, names: dict[str, Any], transform: Callable[[str], str] = str
    ) -> None:
        self.root = root
        self.session = Session(names, Screen(), transform)
        self.count = 0
        self.functions = ""  # the blocks so far that define any
        self.over = False  # whether an error has made the remaining steps pointless
        self.block_failed = False
        self.background_errors: list[BaseException] = []
        self.forks, self.own_threads = can_fork(), threading.active_count()
        sys.path[:0] = [str(root), str(root / "src")]
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", ResourceWarning)  # as in any script: open(path).read()
        sys.unraisablehook = threading.excepthook = self._in_background
        self.recorder = Recorder(root)

    def run(self, step: Step) -> Report:
        """What the pool needs to know of this step, ready for JSON."""
        self.count += 1
        work = partial(self._report, step)
        if step.lasts:
            report = work()
            if re.search(r"\b(def|lambda)\b", step.code):
                self.functions += f"\n{step.code}"
        # The page's threads would not go on in a fork, and the step may be waiting for one.
        elif self.forks and threading.active_count() <= self.own_threads:
            report = in_a_fork(work)
        else:
            report = on_copies(work, self.session.names, self._used_by(step))
        self.over = report["over"]
        return report

    def _used_by(self, step: Step) -> set[str]:
        """Every word in it, and in the blocks whose functions it might call."""
        return set(re.findall(r"\w+", f"{step.code}\n{step.check}{self.functions}"))

    def _report(self, step: Step) -> Report:
        self.recorder.listening = True
        result = self.session.run(self.count, step)
        self.recorder.listening = False
        if self.background_errors and not result.error:
            result.error = self.background_errors.pop()
        outcome = self._outcome(step, result)
        return {
            "outcome": outcome and asdict(outcome),
            "inputs": self.recorder.take(),
            "over": self.over,
        }

    def _outcome(self, step: Step, result: Result) -> Outcome | None:
        error = result.failed_guards[0] if result.failed_guards else result.error
        if error is None:
            return Outcome(result.outputs)
        if self.block_failed and isinstance(error, NameError):
            self.over = True  # most likely a name that the failed block never got to set
            return None
        if result.error and step.lasts:
            # After a false assert, go on: the author wants every sentence that is now false.
            self.block_failed = True
            self.over = not isinstance(result.error, AssertionError)
        message = explain(error, self.session.names, self.root)
        if line := line_in(error, file_of(self.count)):
            return Outcome(error=message, line=line)
        line = line_in(error, CHECK_FILE)
        return Outcome(error=message, line=line, in_check=line > 0)

    def _in_background(self, report: Any) -> None:
        self.background_errors.append(report.exc_value)
