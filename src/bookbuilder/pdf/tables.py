"""HTML tables, with what the template needs to share out the width as a browser would."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from lxml.html import HtmlElement

from bookbuilder.pdf.maths import to_typst
from bookbuilder.pdf.source import Unprintable, array, call, stretches, string, tidy

PAGE_LINES, PICTURE_LINES = 40, 30
ANY_HEIGHT = ".//br | .//pre | .//li | .//mtable | .//td//p | .//th//p | .//figcaption/p[2]"


def table(element: HtmlElement, content: Callable[[HtmlElement], str], place: int) -> str:
    """`content` converts what is in a cell."""
    rows = element.xpath("tr | thead/tr | tbody/tr | tfoot/tr")
    if stray := element.xpath("(. | thead | tbody | tfoot | tr | */tr)/text()[normalize-space()]"):
        raise Unprintable(f'"{stray[0].strip()}" is in a table but in no cell; put it in one')
    heads = next((y for y, row in enumerate(rows) if not _is_heading(row)), 0)
    taken: set[tuple[int, int]] = set()
    cells, by_column = [], defaultdict(list)
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            if cell.tag not in ("td", "th"):
                raise Unprintable(f"<{cell.tag}> is in a table but in no cell; put it in one")
            while (x, y) in taken:
                x += 1
            across, down = _span(cell, "colspan"), min(_span(cell, "rowspan"), len(rows) - y)
            taken |= {(x + i, y + j) for i in range(across) for j in range(down)}
            body = call("strong", content(cell)) if cell.tag == "th" else content(cell)
            side = re.search("left|center|right|$", cell.get("style", "") + cell.get("align", ""))
            align = (side and side[0]) or "left"
            cells.append(
                call("table.cell", body, x=x, y=y, colspan=across, rowspan=down, align=align)
            )
            if y < heads < y + down:  # a heading that reaches into the body cannot be repeated
                heads = 0
            if across == 1:
                by_column[x].append(cell)
    if not cells:
        return ""
    columns = array(_column(by_column[x]) for x in range(1 + max(x for x, _ in taken)))
    facts = {"heads": heads, "rows": len(rows), "may_be_tall": may_be_tall(element)}
    return call("tabular", array(cells), columns, **facts, place=place)


def may_be_tall(element: HtmlElement) -> bool:
    """False only if a table or a figure fits a page however it wraps. Measuring all is slow."""
    pictures = element.xpath(".//img | .//svg")
    rows = list(element.iter("tr"))
    if len(pictures) > 1 or (pictures and rows) or element.xpath(ANY_HEIGHT):
        return True
    lines = sum(1 + max(map(_most_lines, row), default=0) for row in rows)
    if not rows:
        lines += PICTURE_LINES * len(pictures) + len(element.text_content()) // 50
    elif (caption := element.find("figcaption")) is not None:
        lines += 1 + len(caption.text_content()) // 50
    return lines > PAGE_LINES


def _most_lines(cell: HtmlElement) -> int:
    """With every word on a line of its own, and long ones broken."""
    return sum(len(list(stretches(word))) for word in cell.text_content().split())


def _column(cells: list[HtmlElement]) -> str:
    whole = dict.fromkeys(thing for cell in cells for thing in _unbreakable(cell))
    lengths = (len(" ".join(cell.text_content().split())) for cell in cells)
    return call("", whole=array(whole), length=max(lengths, default=0))


def _is_heading(row: HtmlElement) -> bool:
    return row.getparent().tag == "thead" or all(cell.tag == "th" for cell in row)


def _span(cell: HtmlElement, name: str) -> int:
    span = cell.get(name, "")
    return min(max(int(span), 1), 1000) if span.isdecimal() else 1


def _unbreakable(cell: HtmlElement) -> Iterator[str]:
    """The cell's formulas and its longest word."""
    for formula in cell.iter("math"):
        yield call("math.equation", to_typst(formula))
    text = "".join(cell.xpath(".//text()[not(ancestor::math)]"))
    words = tidy(text).split(" ")
    longest = string(max((piece for word in words for piece in stretches(word)), key=len))
    if cell.find(".//code") is not None:
        yield call("raw", longest)
    yield call("strong", longest) if cell.xpath("self::th | .//strong") else longest
