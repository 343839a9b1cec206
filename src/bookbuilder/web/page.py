"""A lesson as Markdown with its results filled in, ready for the site's own renderer."""

import re
from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import pairwise, takewhile
from textwrap import indent

from markdown_exec import add_source, code_block, validator

from bookbuilder.faults import Fault
from bookbuilder.reading.lesson import Block, Claim, ExerciseNumber, Formula, Inline, Lesson, Part
from bookbuilder.session.cleaning import printable, with_own_ids
from bookbuilder.session.script import Results
from bookbuilder.session.steps import Outcome, Output
from bookbuilder.web.maths import formula_html
from bookbuilder.web.text import as_markdown, json_script, plain, provenance, shown
from bookbuilder.web.verbatim import verbatim

CODE_OPTIONS = ("title", "linenums", "hl_lines")


class WebPage:
    """Renders what there is, so that a page with faults can still be previewed.

    Drawings stay out of `markdown`, because search and the other plugins would only waste time
    on them. `with_drawings` puts them into the finished HTML.
    """

    def __init__(self, lesson: Lesson, results: Results) -> None:
        self.lesson, self.results = lesson, results
        self.faults: list[Fault] = []
        self.drawings: list[str] = []
        self.counts: Counter[str] = Counter()
        self.places = lesson.places()
        # MkDocs finds a page's title only if nothing at all stands above it.
        opening = takewhile(_is_unseen, lesson.parts)
        self.opening_blocks, self.above_title = set(opening), ""
        self.markdown = self._markdown(lesson.parts)

    def with_drawings(self, html: str) -> str:
        html = html.replace("<h1", f"{self.above_title}<h1", 1)
        return re.sub(r"<!--drawing (\d+)-->", lambda slot: self.drawings[int(slot[1])], html)

    def _markdown(self, parts: Sequence[Part]) -> str:
        texts = [self._part(part) for part in parts]
        for index, (part, following) in enumerate(pairwise(parts)):
            # A browser would break the line between a formula and its full stop.
            stop = isinstance(following, str) and following.startswith((".", ",", ":", ";", "?"))
            if stop and isinstance(part, Formula) and not (part.display or part.in_attribute):
                texts[index] = verbatim('<span class="unbroken">') + texts[index]
                texts[index + 1] = re.sub("^.", rf"\g<0>{verbatim('</span>')}", texts[index + 1])
        return "".join(texts)

    def _part(self, part: Part) -> str:
        match part:
            case Claim() | Formula() if part.in_attribute:
                return as_markdown(plain(part, self.results))
            case Claim():
                title, text = provenance(part, self.results), shown(part, self.results)
                attributes = f'data-claim="{self.places[part]}" title="{escape(title)}"'
                return verbatim(f'<span class="checked" {attributes}>{escape(text)}</span>')
            case Formula():
                return self._formula(part)
            case ExerciseNumber(number):
                label = self.lesson.numbered("Exercise", number)
                return verbatim(f'<span class="label" id="exercise-{number}">{label}</span> ')
            case Block():
                return indent(f"\n{self._block(part)}\n\n", part.prefix, lambda _: True)[:-1]
        return part

    def _formula(self, formula: Formula) -> str:
        try:
            return verbatim(formula_html(formula, self.results, self.places.get(formula)))
        except ValueError as error:
            self.faults.append(self.lesson.fault(formula.line, f"bad LaTeX in a formula: {error}"))
            return "?"

    def _block(self, block: Block) -> str:
        outcome = self.results.get(block, Outcome())
        extra = {name: block.options[name] for name in CODE_OPTIONS if name in block.options}
        if "include" in block.options:
            return code_block("python", "".join(outcome.contents("text")), **extra)
        if not block.runs and block.role != "starter":
            return code_block(block.language, block.code, **extra) if block.shows_source else ""

        source = block.options.get("source", "above") if block.shows_source else ""
        pieces, console = [], ""
        for output in outcome.outputs:
            if source == "console" and output.kind == "text":
                console += printable(output.content)
            elif output.kind != "data":
                pieces.append(self._output(output, block, outcome))
        body = "\n\n".join(pieces)
        place = f'data-block="{self.places[block]}"'
        if not source and not body:  # a reader's run needs to know where it stands
            marker = f'<div class="unseen web-only" {place} hidden></div>'
            if block not in self.opening_blocks:
                return verbatim(marker)
            self.above_title += marker
            return ""
        if not source:
            return _between(f'<div class="unseen" {place}>', body, "</div>")
        if source == "console":
            body = f"{self._lay_out(block, source, console.rstrip(), extra)}\n\n{body}"
        else:
            body = self._lay_out(block, source, body, extra)
        return _between(f'<div class="block" {place}>', body, "</div>")

    def _lay_out(self, block: Block, source: str, output: str, extra: dict[str, str]) -> str:
        options: dict[str, object] = {}
        validator("python", block.options | {"exec": "on"}, options, {}, None)  # type: ignore[arg-type]
        return add_source(
            source=block.code,
            location="above" if source.endswith("block") else source,  # ours is one box anyway
            output=output,
            language="python",
            tabs=options["tabs"],  # type: ignore[arg-type]
            result=block.options.get("result", ""),
            **extra,
        )

    def _output(self, output: Output, block: Block, outcome: Outcome) -> str:
        if output.kind == "figure":
            return self._figure(output.content, block, outcome.contents("data"))
        text = printable(output.content).rstrip("\n")
        if output.kind == "html" and block.caption and not block.alt:
            opening = '<figure class="table"><figcaption>'
            closing = f'</figcaption><div class="rich">{text}</div></figure>'
            return _between(opening, self._caption("Table", block.caption), closing)
        if output.kind == "html" or block.options.get("html") == "on":
            return verbatim(f'<div class="rich">{text}</div>')
        if language := block.options.get("result"):
            return code_block(language, text)
        return verbatim(f'<pre class="output"><samp>{escape(text)}</samp></pre>')

    def _figure(self, svg: str, block: Block, data: list[str]) -> str:
        caption = self._caption("Figure", block.caption)
        name = f"figure-{self.counts['Figure']}"
        svg = with_own_ids(svg, name)
        alt = escape("".join(plain(part, self.results) for part in block.alt))
        drawing = f'<div class="drawing" role="img" aria-label="{alt}">{svg}</div>'
        opening = f'<figure class="figure" id="{name}"'
        if data:
            opening += f' data-explorable="{block.options["explorable"]}"'
            drawing += json_script(data[0])
        self.drawings.append(drawing)
        opening += f"><!--drawing {len(self.drawings) - 1}--><figcaption>"
        return _between(opening, caption, "</figcaption></figure>")

    def _caption(self, kind: str, caption: list[Inline]) -> str:
        self.counts[kind] += 1
        label = f'<span class="label">{self.lesson.numbered(kind, self.counts[kind])}</span>'
        return f"{verbatim(label)} {self._markdown(caption)}"


def _is_unseen(part: Part) -> bool:
    if isinstance(part, Block):
        return not part.shows_source
    return isinstance(part, str) and not part.strip()


def _between(opening: str, markdown: str, closing: str) -> str:
    return f"{verbatim(opening)}\n\n{markdown}\n\n{verbatim(closing)}"
