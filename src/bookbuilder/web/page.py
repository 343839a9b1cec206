"""A lesson with its results filled in, ready for the site's own renderer."""

import re
from collections import Counter
from hashlib import sha256
from html import escape

from markdown_exec import add_source, code_block, validator

from bookbuilder.faults import Fault
from bookbuilder.reading.fences import fence_around
from bookbuilder.reading.lesson import Block, Claim, ExerciseNumber, Formula, Lesson, Part
from bookbuilder.session.cleaning import printable, with_own_ids
from bookbuilder.session.script import Results
from bookbuilder.session.steps import Outcome, Output
from bookbuilder.web.handover import SLOT, Node, block_markdown, parcel, tag, verbatim
from bookbuilder.web.maths import formula_html
from bookbuilder.web.prose import Prose
from bookbuilder.web.text import json_script, plain, provenance, shown

CODE_OPTIONS = ("title", "linenums", "hl_lines")
DRAWING_SLOT = re.compile(r"<!--drawing \w+-->")
USUAL_FENCE = re.compile(r"(?m)^( *)`{8}")  # markdown-exec's


class WebPage:
    """Renders what there is, so that a page with faults can still be previewed.

    Drawings stay out of `markdown`, because search and the other plugins would only waste time
    on them. `with_drawings` puts them into the finished HTML.
    """

    def __init__(self, lesson: Lesson, results: Results) -> None:
        self.lesson, self.results = lesson, results
        self.faults: list[Fault] = []
        self.drawings: dict[str, str] = {}  # by slot
        self.digest = sha256(lesson.text.encode()).hexdigest()[:16]
        self.counts: Counter[str] = Counter()
        self.places = lesson.places()
        self.prose = Prose(results, self._computed)
        self.markdown = parcel(self.prose.nodes(lesson.parts) + self.prose.footnotes())

    def with_drawings(self, html: str) -> str:
        return DRAWING_SLOT.sub(lambda slot: self.drawings.get(slot[0], slot[0]), html)

    def _computed(self, part: Part) -> list[Node]:
        match part:
            case Claim() | Formula() if part.in_attribute:
                return [verbatim(escape(plain(part, self.results)))]
            case Claim():
                title, text = provenance(part, self.results), shown(part, self.results)
                attributes = f'data-claim="{self.places[part]}" title="{escape(title)}"'
                return [verbatim(f'<span class="checked" {attributes}>{escape(text)}</span>')]
            case Formula():
                return [self._formula(part)]
            case ExerciseNumber(number):
                label = self.lesson.numbered("Exercise", number)
                return [verbatim(f'<span class="label" id="exercise-{number}">{label}</span> ')]
        assert isinstance(part, Block)
        return self._block(part)

    def _formula(self, formula: Formula) -> Node:
        try:
            return verbatim(formula_html(formula, self.results, self.places.get(formula)))
        except ValueError as error:
            self.faults.append(self.lesson.fault(formula.line, f"bad LaTeX in a formula: {error}"))
            return "?"

    def _block(self, block: Block) -> list[Node]:
        outcome = self.results.get(block, Outcome())
        extra = {name: block.options[name] for name in CODE_OPTIONS if name in block.options}
        if "include" in block.options:
            return [_listing("python", "".join(outcome.contents("text")), extra)]
        if not block.runs and block.role != "starter":
            return [_listing(block.language, block.code, extra)] if block.shows_source else []

        source = block.options.get("source", "above") if block.shows_source else ""
        body: list[Node] = []
        console = ""
        for output in outcome.outputs:
            if source == "console" and output.kind == "text":
                console += printable(output.content)
            elif output.kind != "data":
                body += self._output(output, block, outcome)
        place = f'data-block="{self.places[block]}"'
        if not source and not body:  # a reader's run needs to know where it stands
            return [_html_block(f'<div class="unseen web-only" {place} hidden></div>')]
        if not source:
            return _between(f'<div class="unseen" {place}>', body, "</div>")
        if source == "console":
            body = [self._lay_out(block, source, console.rstrip(), [], extra), *body]
        else:
            body = [self._lay_out(block, source, SLOT if body else "", body, extra)]
        return _between(f'<div class="block" {place}>', body, "</div>")

    def _lay_out(
        self, block: Block, source: str, output: str, body: list[Node], extra: dict[str, str]
    ) -> Node:
        options: dict[str, object] = {}
        validator("python", block.options | {"exec": "on"}, options, {}, None)  # type: ignore[arg-type]
        markdown = add_source(
            source=_held(block.code),
            location="above" if source.endswith("block") else source,  # ours is one box anyway
            output=_held(output),
            language="python",
            tabs=options["tabs"],  # type: ignore[arg-type]
            result=block.options.get("result", ""),
            **extra,
        )
        return block_markdown(_released(markdown), body)

    def _output(self, output: Output, block: Block, outcome: Outcome) -> list[Node]:
        if output.kind == "figure":
            return self._figure(output.content, block, outcome.contents("data"))
        text = printable(output.content).rstrip("\n")
        if output.kind == "html" and block.caption and not block.alt:
            opening = '<figure class="table"><figcaption>'
            closing = f'</figcaption><div class="rich">{text}</div></figure>'
            return _between(opening, [self._caption("Table", block.caption)], closing)
        if output.kind == "html" or block.options.get("html") == "on":
            return [_html_block(f'<div class="rich">{text}</div>')]
        if language := block.options.get("result"):
            return [_listing(language, text, {})]
        return [_html_block(f'<pre class="output"><samp>{escape(text)}</samp></pre>')]

    def _figure(self, svg: str, block: Block, data: list[str]) -> list[Node]:
        caption = self._caption("Figure", block.caption)
        name = f"figure-{self.counts['Figure']}"
        svg = with_own_ids(svg, name)
        alt = escape(self.prose.attribute(block.alt))
        drawing = f'<div class="drawing" role="img" aria-label="{alt}">{svg}</div>'
        opening = f'<figure class="figure" id="{name}"'
        if data:
            opening += f' data-explorable="{block.options["explorable"]}"'
            drawing += json_script(data[0])
        # Named after the whole lesson, so that nothing in the lesson can have the same name.
        slot = f"<!--drawing {self.digest}_{len(self.drawings)}-->"
        self.drawings[slot] = drawing
        return _between(f"{opening}>{slot}<figcaption>", [caption], "</figcaption></figure>")

    def _caption(self, kind: str, caption: list[Part]) -> Node:
        self.counts[kind] += 1
        label = f'<span class="label">{self.lesson.numbered(kind, self.counts[kind])}</span>'
        return tag("p", [verbatim(label), " ", *self.prose.nodes(caption)])


def _html_block(html: str) -> Node:
    return verbatim(html + "\n")


def _between(opening: str, nodes: list[Node], closing: str) -> list[Node]:
    return [_html_block(opening), *nodes, _html_block(closing)]


def _listing(language: str, code: str, options: dict[str, str]) -> Node:
    return block_markdown(_released(code_block(language, _held(code), **options)))


def _held(code: str) -> str:
    """Without backticks, which could close the fence that markdown-exec puts around it."""
    return code.replace("`", "\0")


def _released(markdown: str) -> str:
    """With the backticks back, and fences long enough for them."""
    fence = fence_around(markdown.replace("\0", "`"))
    return USUAL_FENCE.sub(rf"\1{fence}", markdown).replace("\0", "`")
