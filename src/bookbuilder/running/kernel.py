"""Run a lab in a real Jupyter kernel, set up by mkdocs-jupyter.

Each step becomes a cell that hands itself to a `Session` inside the kernel. A lab therefore has
IPython's magics and `display`, and the same errors, figures and cache as a chapter.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from mkdocs_jupyter.nbconvert2 import get_nbconvert_app
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat.v4 import new_code_cell, new_notebook

from bookbuilder.session.steps import Step

CALL = "__import__('importlib').import_module('bookbuilder.running.in_kernel').{}"


class OwnPython(AsyncKernelManager):
    """Ignores installed kernels, whose "python3" may belong to another environment."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)


def run_in_kernel(steps: list[Step], timeout: float, report: Callable[[str], None]) -> None:
    cells = [new_code_cell(CALL.format("supervisor and None"))]
    cells += [new_code_cell(CALL.format(f"run({asdict(step)!r})")) for step in steps]

    def pass_on(cell: Any, **_: Any) -> None:
        for output in cell.outputs:
            if content := output.get("data", {}).get("application/json"):
                report(json.dumps(content))

    executor = ExecutePreprocessor(
        config=get_nbconvert_app(execute=True, kernel_name="python3", allow_errors=False).config,
        kernel_manager_class=OwnPython,
        extra_arguments=["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"],
        timeout_func=lambda cell: 120 if cell is cells[0] else timeout,
        shutdown_kernel="immediate",
        on_cell_executed=pass_on,
    )
    notebook = new_notebook()
    notebook.cells = cells
    try:
        executor.preprocess(notebook)
    except CellTimeoutError:
        report("Timeout")
    except DeadKernelError:
        pass  # the pool sees that a step is missing
