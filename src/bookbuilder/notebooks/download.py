"""A lesson as a notebook: text cells with the numbers filled in, and code cells that run."""

import json
from typing import Any

from bookbuilder.notebooks.links import relinked
from bookbuilder.notebooks.prose import plain_markdown, text_of
from bookbuilder.reading.fences import fence_around
from bookbuilder.reading.lesson import Block, Lesson
from bookbuilder.session.script import Results, Source, script_of
from bookbuilder.session.steps import Outcome, Step

Cell = dict[str, Any]
FOLDED = {"jupyter": {"source_hidden": True}}
FEEDBACK = '''\
# Run this cell to check your answer. The check has variables of its own.
try:
    exec("""
{check}
""", dict(globals()))
except AssertionError as hint:
    print("Not yet.", hint)
else:
    print("Correct.")'''


def notebook_json(
    lesson: Lesson,
    results: Results,
    *,
    page: str,
    urls: dict[str, str],
    site_url: str | None,
    library: str | None,
    repo_url: str | None,
) -> str:
    """`page` is the lesson's path among the site's sources, which `urls` maps to addresses."""
    script = script_of(lesson)
    pieces: list[str | Cell] = [""]
    for part in lesson.parts:
        new = (
            _block(part, lesson, script, results)
            if isinstance(part, Block)
            else [text_of(part, lesson, results)]
        )
        for piece in new:
            if isinstance(piece, str) and isinstance(pieces[-1], str):
                pieces[-1] += piece
            else:
                pieces.append(piece)

    texts = plain_markdown([piece for piece in pieces if isinstance(piece, str)])
    cells = [_text_cell(_how_to_run(library, repo_url))]
    for piece in pieces:
        if not isinstance(piece, str):
            cells.append(piece)
        elif text := next(texts).strip("\n"):
            cells.append(_text_cell(relinked(text, page, urls, site_url)))
    notebook = {
        "cells": [{"id": f"cell-{number}"} | cell for number, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _how_to_run(library: str | None, repo_url: str | None) -> str:
    if not library:
        return "Run the cells in order, from the top."
    if repo_url:
        how = f"run `%pip install git+{repo_url.rstrip('/')}` in a cell"
    else:
        how = (
            "run `%pip install FOLDER` in a cell, where `FOLDER` is your copy of the book's source"
        )
    return (
        f"This notebook needs the `{library}` library. To get it, {how}. "
        "Then run the cells in order, from the top."
    )


def _block(
    block: Block, lesson: Lesson, script: dict[Source, Step], results: Results
) -> list[str | Cell]:
    step = script.get(block)
    if block.role == "starter":
        return [_code_cell(block.code)]
    if block.role == "check":
        return [_code_cell(_as_feedback(block.code), FOLDED)]
    if step and step.kind == "guard":
        return []  # like a claim, it changes nothing
    if not step or step.kind == "include":
        code = "".join(results.get(block, Outcome()).contents("text")) if step else block.code
        fence = fence_around(code)
        lines = [fence + block.language, *code.split("\n"), fence]
        return ["\n".join(block.prefix + line for line in lines)] if block.shows_source else []

    code = step.code.rstrip() + (";" if step.kind == "explorable" else "")
    cells: list[str | Cell] = [_code_cell(code, FOLDED if step.hidden else {})]
    if block.caption:
        caption = "".join(text_of(part, lesson, results) for part in block.caption)
        cells.append(f"{block.prefix}<small>{caption}</small>\n")
    return cells


def _as_feedback(check: str) -> str:
    """The check, printing its hint, so that an unsolved exercise does not stop "Run all"."""
    quoted = check.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return FEEDBACK.format(check=quoted)


def _text_cell(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}


def _code_cell(code: str, metadata: Cell | None = None) -> Cell:
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": metadata or {},
        "outputs": [],
        "source": code.splitlines(keepends=True),
    }
