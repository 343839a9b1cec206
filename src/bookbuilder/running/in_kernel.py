"""Inside a lab's kernel: the session that its cells run in."""

import builtins
from pathlib import Path
from typing import Any

import IPython.display
import matplotlib as mpl
from IPython.core.getipython import get_ipython
from IPython.core.inputtransformer2 import TransformerManager

from bookbuilder.running.supervisor import Supervisor
from bookbuilder.session.figures import use_book_fonts
from bookbuilder.session.steps import Step


def _expand_magics(code: str) -> str:
    """IPython drops a cell's leading blank lines, which would shift its line numbers."""
    blank_lines = len(code) - len(code.lstrip("\n"))
    return "\n" * blank_lines + str(TransformerManager().transform_cell(code))


shell: Any = get_ipython()
mpl.use("agg")
use_book_fonts()
shell.register_magic_function(lambda line: None, magic_name="matplotlib")
supervisor = Supervisor(Path.cwd(), shell.user_ns, _expand_magics)
screen = supervisor.session.screen
vars(builtins)["display"] = vars(IPython.display)["display"] = screen.display
vars(IPython.display)["clear_output"] = lambda *_, **__: screen.clear()


def run(step: dict[str, Any]) -> None:
    if not supervisor.over:
        shell.display_pub.publish({"application/json": supervisor.run(Step(**step))})
