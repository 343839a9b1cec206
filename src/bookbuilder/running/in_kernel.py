"""Inside a lab's kernel: the session that its cells run in."""

import builtins
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import IPython.display
import matplotlib as mpl
from IPython.core.getipython import get_ipython
from IPython.core.inputtransformer2 import TransformerManager
from IPython.utils.text import LSString, SList

from bookbuilder.running.aside import Report
from bookbuilder.running.supervisor import Supervisor
from bookbuilder.session.figures import use_book_fonts
from bookbuilder.session.steps import Step

shell: Any = get_ipython()
supervisor: Supervisor


def start(root: str) -> None:
    global supervisor
    mpl.use("agg")
    use_book_fonts()
    shell.register_magic_function(lambda line: None, magic_name="matplotlib")
    shell.system, shell.getoutput = _system, _getoutput
    shell.user_ns["_dh"][:] = [Path(root)]  # where %cd thinks that it started
    supervisor = Supervisor(Path(root), shell.user_ns, _expand_magics)
    screen = supervisor.session.screen
    vars(builtins)["display"] = vars(IPython.display)["display"] = screen.display
    vars(IPython.display)["clear_output"] = lambda *_, **__: screen.clear()
    for name in ("showtraceback", "showsyntaxerror", "showindentationerror"):
        setattr(shell, name, _keep_error)


def run(step: dict[str, Any]) -> None:
    if not supervisor.over:
        _send(supervisor.run(Step(**step)))


def finish() -> None:
    if not supervisor.over:
        _send(supervisor.finish())


def _send(report: Report) -> None:
    shell.display_pub.publish({"application/json": report})


def _expand_magics(code: str) -> str:
    """IPython drops a cell's leading blank lines, which would shift its line numbers."""
    blank_lines = len(code) - len(code.lstrip("\n"))
    return "\n" * blank_lines + str(TransformerManager().transform_cell(code))


def _keep_error(*_: Any, **__: Any) -> None:
    """Magics such as %run and %%capture catch an error, have the shell show it, and go on."""
    if error := sys.exception():
        supervisor.background.errors.append(error)


def _system(command: str) -> None:
    """`!command`. IPython's ignores a failure, and takes the command out of the page's group."""
    for line in _lines_from(shell.var_expand(command, depth=1)):
        print(line, end="")


def _getoutput(cmd: str, split: bool = True, depth: int = 0) -> SList | LSString:
    """`lines = !command`, with the names that IPython gives these arguments."""
    text = "".join(_lines_from(shell.var_expand(cmd, depth=depth + 1)))
    return SList(text.splitlines()) if split else LSString(text)


def _lines_from(command: str) -> Iterator[str]:
    last_line = ""
    with subprocess.Popen(
        command,
        shell=True,
        executable=None if sys.platform == "win32" else shutil.which("bash"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for last_line in process.stdout or ():
            yield last_line
    shell.user_ns["_exit_code"] = process.returncode
    if process.returncode != 0:
        said = f" ({last_line.strip()})" if last_line.strip() else ""
        raise ChildProcessError(
            f"`{command}` ended with exit code {process.returncode}{said}; "
            "correct it, or add `|| true` if it is meant to fail"
        )
