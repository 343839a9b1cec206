"""Runs the browser's Python under CPython: jobs from one JSON file, answers to another.

A fork undoes what the browser undoes with a snapshot of its memory.
"""

import json
import sys
from functools import partial
from pathlib import Path

from bookbuilder.browser.worker.runner import Runner
from bookbuilder.running.aside import in_a_fork
from bookbuilder.session.steps import Step


def answers_to(jobs):
    runner, answers = Runner(lambda text: None, is_lab=True), []
    for number, job in enumerate(jobs):
        perform = partial(runner.perform, json.dumps({"number": number, "wanted": True} | job))
        answers.append(json.loads(perform() if Step(**job["step"]).lasts else in_a_fork(perform)))
    return answers


if __name__ == "__main__":
    pages, results = map(Path, sys.argv[1:])
    answers = [in_a_fork(partial(answers_to, jobs)) for jobs in json.loads(pages.read_text())]
    results.write_text(json.dumps(answers))
