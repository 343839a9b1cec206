"""A lab's notebook as Markdown, so that one reader serves chapters and labs."""

import json
import re
from typing import Any

from bookbuilder.reading.fences import fence_around
from bookbuilder.reading.lesson import Lesson

SOURCE_KEY = re.compile(r'(?<!\\)"source"\s*:\s*(\[\s*)?')
PYTHON_FENCE = re.compile(r"(?im)^[ >]*(?:```+|~~~+) ?(?:py|py3|python3?)\b(?!.*exec=)")


def lab_as_markdown(text: str, lesson: Lesson) -> str:
    """Also records in `lesson.cells` where each line came from. Stored outputs are ignored."""
    try:
        notebook = json.loads(text)
        cells = [_cell_lines(cell) for cell in notebook["cells"]]
        literals = notebook.get("metadata", {}).get("literals", [])
    except json.JSONDecodeError as error:
        lesson.report(error.lineno, f"this notebook is not valid JSON: {error.msg}")
        return ""
    except (KeyError, TypeError, AttributeError):
        lesson.report(1, "this is not a notebook in format 4; save it again from Jupyter")
        return ""

    lines = ["---", f"literals: {json.dumps(literals)}", "---"]
    lesson.cells = [(text.count("\n", 0, max(text.find('"literals"'), 0)) + 1, 0)] * len(lines)
    sources = SOURCE_KEY.finditer(text)
    for number, (cell, source) in enumerate(zip(cells, sources, strict=False), 1):
        first = text.count("\n", 0, source.end()) + 1
        one_a_line = "\n" in (source[1] or "")
        lines += [line for _, line in cell]
        lesson.cells += [(first + offset * one_a_line, number) for offset, _ in cell]
    for number, line in enumerate(lines, 1):
        if "](attachment:" in line:
            lesson.report(number, "a pasted image cannot be published; link to a file in docs")
    return "\n".join(lines)


def _cell_lines(cell: dict[str, Any]) -> list[tuple[int, str]]:
    """The cell as lines of Markdown, each with its position in the cell."""
    source = "".join(cell["source"]).replace("\r", "")
    if cell["cell_type"] != "code":
        # A fence in a text cell does not run in Jupyter, so it must not run here.
        source = PYTHON_FENCE.sub(r'\g<0> exec="off"', source)
        return list(enumerate([*source.split("\n"), ""]))
    fence = fence_around(source, shortest=8)  # longer than any in a caption, too
    metadata = cell.get("metadata", {})
    options = ' exec="on"' * bool(metadata.get("jupyter", {}).get("source_hidden"))
    options += "".join(
        f' {name}="{" ".join(value.replace(chr(34), "&quot;").split())}"'
        for name in ("alt", "caption", "upload")
        if (value := metadata.get(name))
    )
    lines = list(enumerate(source.split("\n")))
    return [(0, f"{fence}python{options}"), *lines, (0, fence), (0, "")] if source.strip() else []
