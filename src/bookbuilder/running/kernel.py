"""Run a lab in a real Jupyter kernel, set up by mkdocs-jupyter.

Each step becomes a cell that hands itself to a `Session` inside the kernel. A lab therefore has
IPython's magics and `display`, and the same errors, figures and cache as a chapter.
"""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from mkdocs_jupyter.nbconvert2 import get_nbconvert_app
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbconvert.nbconvertapp import NbConvertApp
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat.v4 import new_code_cell, new_notebook

from bookbuilder.running.processes import end_group_with_pipe
from bookbuilder.session.steps import Step

CALL = "__import__('importlib').import_module('bookbuilder.running.in_kernel').{}"


class OwnPython(AsyncKernelManager):
    """Ignores installed kernels, whose "python3" may belong to another environment."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)


class LabKernel(OwnPython):
    """Runs `kernel_app`, and ends it with this process: Jupyter gives it a group of its own."""

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        assert self.kernel_spec
        program = [sys.executable, "-P", "-m", "bookbuilder.running.kernel_app"]
        self.kernel_spec.argv = [*program, "-f", "{connection_file}"]
        await super().start_kernel(**options)
        provisioner: Any = self.provisioner
        lifeline, _held_until_we_end = os.pipe()
        end_group_with_pipe(provisioner.pid, lifeline)


def run_in_kernel(
    root: Path, steps: list[Step], timeout: float, report: Callable[[str], None]
) -> None:
    calls = [f"start({str(root)!r})", *(f"run({asdict(step)!r})" for step in steps), "finish()"]
    cells = [new_code_cell(CALL.format(call)) for call in calls]

    def pass_on(cell: Any, **_: Any) -> None:
        for output in cell.outputs:
            if content := output.get("data", {}).get("application/json"):
                report(json.dumps(content))

    # Or else mkdocs-jupyter would run the user's Jupyter settings.
    NbConvertApp.load_config_file = lambda *_, **__: None  # type: ignore[method-assign]
    executor = ExecutePreprocessor(
        config=get_nbconvert_app(execute=True, kernel_name="python3", allow_errors=False).config,
        kernel_manager_class=LabKernel,
        extra_arguments=["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"],
        timeout_func=lambda cell: 120 if cell is cells[0] or cell is cells[-1] else timeout,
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
