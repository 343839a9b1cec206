"""Run pages side by side, each in a fresh process, unless the cache has their results."""

import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from queue import LifoQueue
from tempfile import TemporaryFile

from bookbuilder.reading.lesson import Lesson
from bookbuilder.running.cache import Cache
from bookbuilder.session.steps import Outcome, Run, Step

# The same results on every run, and one core a page.
FIXED_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",  # or else asserts would be dropped
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "MATPLOTLIBRC": os.devnull,
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


def page_environment() -> dict[str, str]:
    return {**os.environ, **FIXED_ENVIRONMENT}


def can_fork() -> bool:
    """Forking is only safe on Linux. BOOKBUILDER_START=spawn tries the other way there."""
    return sys.platform == "linux" and os.environ.get("BOOKBUILDER_START") != "spawn"


def end_group(leader: int) -> None:
    """End a page's process and all that it started. Windows has no such groups."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


class Worker:
    """One `worker.py`, started when first needed."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.process: subprocess.Popen[str] | None = None
        self.log = TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115

    def start(self) -> subprocess.Popen[str]:
        if self.process is None or self.process.poll() is not None:
            flags = ["--fork"] if can_fork() else []
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bookbuilder.running.worker", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self.log,
                cwd=self.root,
                env=page_environment(),
                encoding="utf-8",
                start_new_session=True,
            )
        return self.process

    def run(self, lesson: Lesson, steps: list[Step], timeout: float) -> Run:
        process = self.start()
        assert process.stdin and process.stdout
        job = {"page": lesson.path, "lab": lesson.is_lab, "timeout": timeout}
        with suppress(OSError):  # it died, which the missing reports will show
            job_line = json.dumps(job | {"steps": [asdict(step) for step in steps]})
            print(job_line, file=process.stdin, flush=True)

        run, over, watchdog = Run(), False, ""
        for line in process.stdout:
            if not line.startswith("{") or not line.endswith("}\n"):
                watchdog += line
            elif "exit" in (report := json.loads(line)):
                code = report["exit"]
                break
            else:
                if report["outcome"]:
                    run.outcomes.append(Outcome.from_json(report["outcome"]))
                run.inputs |= report["inputs"]
                over = report["over"]
        else:
            code = process.wait()
            end_group(process.pid)
        if len(run.outcomes) < len(steps) and not over:
            run.outcomes.append(self._ended_early(len(run.outcomes) + 1, watchdog, timeout, code))
        return run

    def _ended_early(self, step: int, watchdog: str, timeout: float, code: int) -> Outcome:
        if "Timeout" in watchdog:
            stuck = re.search(rf'"<step {step}>", line (\d+)', watchdog)
            return Outcome(
                error=f"timed out: still running at the time limit of {timeout:g} seconds; "
                "look for an endless loop, or raise the plugin's timeout option",
                line=int(stuck[1]) if stuck else 0,
            )
        self.log.seek(0)
        crash = re.findall(r"(?m)^[\w.]*Error\b.*", self.log.read())[-1:]
        self.log.truncate(0)
        cause = crash[0] if crash else "look for os._exit(), a crash or a lack of memory"
        return Outcome(error=f"the page's process died here (exit code {code}): {cause}")

    def close(self) -> None:
        if self.process and self.process.stdin:
            with suppress(OSError):
                self.process.stdin.close()  # the worker ends its page, then itself


class Pool:
    def __init__(self, root: Path) -> None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self.workers = [Worker(root) for _ in range(min(cores, 8))]
        self.idle: LifoQueue[Worker] = LifoQueue()  # the last one used is the warmest
        for worker in reversed(self.workers):
            self.idle.put(worker)
        self.threads = ThreadPoolExecutor(len(self.workers))

    def submit(
        self, lesson: Lesson, steps: list[Step], timeout: float, cache: Cache
    ) -> Future[Run]:
        def run_and_store() -> Run:
            worker = self.idle.get()
            try:
                run = worker.run(lesson, steps, timeout)
            finally:
                self.idle.put(worker)
            if not run.failed:
                cache.store(lesson.path, steps, run)
            return run

        known = cache.load(lesson.path, steps) if steps else Run()
        if known is None:
            return self.threads.submit(run_and_store)
        done: Future[Run] = Future()
        done.set_result(known)
        return done

    def warm_up(self) -> None:
        """Have a worker load matplotlib while MkDocs is busy, or before the first save."""
        self.workers[0].start()

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        for worker in self.workers:
            worker.close()
