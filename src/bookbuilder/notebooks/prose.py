"""A lesson's prose in the plain Markdown that Jupyter knows."""

import re
from collections.abc import Iterator

from bookbuilder.reading.lesson import Claim, ExerciseNumber, Formula, Inline, Lesson
from bookbuilder.reading.numerals import NUMBER_OR_LIST
from bookbuilder.session.script import Results
from bookbuilder.web.maths import filled_in
from bookbuilder.web.text import as_markdown, shown

BOX = re.compile(r'(?:(?:!!!|\?\?\?\+?) +(?P<kind>[\w-]+)[\w -]*?|===[+!]*)(?: +"(?P<title>.*)")?$')
FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\](:?)")
ATTRIBUTES = re.compile(r" ?\{:? *[#.][a-zA-Z][^{}\n]*\}")
CODE_OR_MATHS = re.compile(r"((`+).+?\2|\$\$.+?\$\$|\$[^$]+\$)", re.DOTALL)
TEX_ESCAPES = {
    "\\": r"\backslash ",
    "^": r"\hat{}",
    "~": r"\sim ",
    "−": "-",
    ",": "{,}",
    " ": r"\ ",
}


def text_of(part: Inline, lesson: Lesson, results: Results) -> str:
    match part:
        case Claim():
            return as_markdown(shown(part, results))
        case ExerciseNumber(number):
            return f"{lesson.numbered('Exercise', number)}: "
        case Formula():
            tex = filled_in(part, results, _tex)
            return f"$${tex}$$" if part.display else f"${tex}$"
    # Jupyter would take two prices for a formula.
    return re.sub(r"(`+).+?\1|(\$|&#36;)", lambda m: r"<span>\$</span>" if m[2] else m[0], part)


def _tex(value: str) -> str:
    tex = "".join(TEX_ESCAPES.get(c, f"\\{c}" if c in "%$#&_{}" else c) for c in value)
    return tex if re.fullmatch(NUMBER_OR_LIST, value) else rf"\mathrm{{{tex}}}"


def plain_markdown(texts: list[str]) -> Iterator[str]:
    """Unfold boxes and tabs, and number footnotes. A box may go on from one text to the next."""
    boxes: list[int] = []  # the indent of each open box's content
    notes: dict[str, int] = {}

    def footnote(mark: re.Match[str]) -> str:
        return f"<sup>{notes.setdefault(mark[1], len(notes) + 1)}</sup>"

    for text in texts:
        lines: list[str] = []
        fence, overhang = "", 99
        for line in text.split("\n"):
            body = line.lstrip(" ")
            indent = len(line) - len(body)
            while body and boxes and indent < boxes[-1]:
                boxes.pop()
            # A list that a code cell cut in two cannot go on: its indent would now mean code.
            if body:
                overhang = min(overhang, indent - 4 * len(boxes))
            margin = " " * (indent - 4 * len(boxes) - overhang)
            if ticks := re.match("```+", body):
                fence = "" if body == fence else fence or ticks[0]
            if not fence and (box := BOX.match(body)):
                title = box["title"] or (box["kind"] or "").capitalize()
                lines.append(f"{margin}**{title}**\n")
                boxes.append(indent + 4)
            elif not fence and (mark := FOOTNOTE.match(body)) and mark[2]:
                lines += ["", body]
                boxes.append(indent + 4)
            else:
                lines.append(margin + body if body else "")
        pieces = CODE_OR_MATHS.split("\n".join(lines))
        pieces[::3] = [ATTRIBUTES.sub("", FOOTNOTE.sub(footnote, prose)) for prose in pieces[::3]]
        del pieces[2::3]
        yield "".join(pieces)
