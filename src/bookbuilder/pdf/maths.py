"""The site's MathML as Typst maths, and as a line of text for screen readers."""

import re
import unicodedata

from lxml.html import HtmlElement

from bookbuilder.pdf.source import Unprintable, array, call, join, string

INVISIBLE = ("\u2061", "\u2062", "\u2063", "")
FENCES = set("()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧")
COMBINING = "\u0302\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u030a\u20d7\u20d6"
ACCENTS = dict(zip("ˆ¯˜˙¨ˇ˘´`˚→←", COMBINING, strict=True))
ACCENTS["↔"] = "\u20e1"
UNDER_ACCENTS = {"→": "\u20ef", "←": "\u20ee", "↔": "\u034d"}
BRACES = {"\u0332": "line", "⏞": "brace", "⏟": "brace", "⎴": "bracket", "⎵": "bracket"}
BRACES |= {"⏜": "paren", "⏝": "paren", "⏠": "shell", "⏡": "shell"}
SCRIPTS = {
    "msub": ["b"],
    "msup": ["t"],
    "msubsup": ["b", "t"],
    "munder": ["b"],
    "mover": ["t"],
    "munderover": ["b", "t"],
}
TEXT_STYLES = {
    **{"b": "math.bold", "i": "math.italic", "em": "math.italic", "code": "math.mono"},
    **{"u": "math.underline", "math-core-serif-font": "math.serif"},
    **{"math-core-sans-serif-font": "math.sans", "font-variant-caps: small-caps": "smallcaps"},
}
EMS = {"ex": 0.43}  # all other lengths come in ems
CLASS_BY_SPACE = {"0": "normal", "0.2222em": "binary", "0.2778em": "relation"}


def to_typst(node: HtmlElement) -> str:
    """Raises Unprintable for what it does not know."""
    body = _bare(node)
    style = _style(node)
    if level := {"1": "script", "2": "sscript"}.get(node.get("scriptlevel", "")):
        body = call(f"math.{level}", body, cramped=False)
    elif node.get("displaystyle") and node.tag != "mtable":
        body = call(_size(node), body)
    if colour := style.get("color"):
        body = call("text", body, fill=call("rgb", string(colour)))
    return body


def _bare(node: HtmlElement) -> str:
    text = node.text_content()
    match node.tag:
        case "math" | "mrow" | "mtd":
            return _row(node)
        case "mi" if node.get("mathvariant") == "normal":
            return call("math.upright", _symbol(text))
        case "mi" if text == ":":
            return call("math.class", '"punctuation"', _symbol(text))
        case "mi":
            return _symbol(text)
        case "mn":
            return call("text", string(text))
        case "mtext":
            return _text(node)
        case _ if style := TEXT_STYLES.get(_text_style(node)):
            return call(style, _text(node))
        case "mo":
            return _operator(node, text)
        case "mspace":
            return _space(node.get("width") or _style(node).get("margin-left"))
        case "mfrac" if node.get("linethickness") == "0":
            return call("stacked", *map(to_typst, node))
        case "mfrac":
            return call("math.frac", *map(to_typst, node))
        case "msqrt":
            return call("math.sqrt", _row(node))
        case "mroot":
            return call("math.root", to_typst(node[1]), to_typst(node[0]))
        case "mover" | "munder" if node.get("accent") or node.get("accentunder"):
            return _accent(node)
        case tag if tag in SCRIPTS:
            return _scripts(node)
        case "mtable":
            return _table(node)
        case "mphantom":
            return call("hide", _row(node))
        case "mpadded" if not node.get("width"):
            left, right = (_space(_style(node).get(f"padding-{s}")) for s in ("left", "right"))
            return join([left, _row(node), right])
        case "mpadded" if node.get("width") == "0" and node.xpath("count(*) = 1 and mphantom"):
            return call("strut", _row(node))
        case "mmultiscripts":
            base, *after, _, below, above = node
            places = dict(zip(("br", "tr"), after, strict=False)) | {"bl": below, "tl": above}
            scripts = {place: to_typst(script) for place, script in places.items()}
            return call("math.attach", to_typst(base), **scripts)
    raise Unprintable(f"the PDF cannot typeset this formula's <{node.tag}>; write it another way")


def _row(node: HtmlElement) -> str:
    body = join(map(to_typst, node))
    ends = [node[0], node[-1]] if node.tag == "mrow" and len(node) > 1 else []
    if ends and all(_stretches(end) for end in ends):
        return call("math.lr", body)
    return body


def _stretches(node: HtmlElement) -> bool:
    is_fence = node.tag == "mo" and (node.text in FENCES or node.text in INVISIBLE)
    return is_fence and node.get("stretchy") != "false" and not node.get("minsize")


def _symbol(text: str) -> str:
    """A lone letter leans, and a name such as "max" stands upright."""
    text = re.sub("[\ufe00\ufe01]", "", text)  # these choose among styles of script capitals
    return call("glyph" if len(text) == 1 else "text", string(text))


def _text(node: HtmlElement) -> str:
    parts = [node.text and call("text", string(node.text))]
    for child in node:
        parts += [to_typst(child), child.tail and call("text", string(child.tail))]
    return join(parts)


def _text_style(node: HtmlElement) -> str:
    return node.get("class", node.get("style", "")) if node.tag == "span" else node.tag


def _operator(node: HtmlElement, text: str) -> str:
    """Typst spaces operators by TeX's rules, so only the exceptions need saying."""
    left, right = node.get("lspace"), node.get("rspace")
    if text in INVISIBLE:
        return _space(left)
    if len(text) > 1 and text[0].isalpha():  # a function's name, in a matrix or in cases
        return call("math.op", string(text))
    body = _symbol(text)
    if size := node.get("minsize"):
        return call("math.stretch", body, size=_length(size))
    if node.get("stretchy") == "true" and text in FENCES:
        body = call("math.mid", body)
    if left == right and left in CLASS_BY_SPACE and text not in "∑∏∫":
        return call("math.class", string(CLASS_BY_SPACE[left]), body)
    if text == "." or (text == "," and right == "0"):
        return join([call("math.class", '"normal"', body), _space(right)])
    if text in "|‖" and node.get("form"):
        return call("math.class", '"normal"', body)
    return body


def _space(width: str | None) -> str:
    return call("h", _length(width)) if width and width != "0" else "[]"


def _length(css: str) -> str:
    number, unit = re.findall(r"(.*?)([a-z]*)$", css)[0]
    return f"{float(number) * EMS.get(unit, 1):f}em"


def _accent(node: HtmlElement) -> str:
    base, mark = to_typst(node[0]), node[1].text_content()
    if mark in BRACES:
        return call(f"math.{node.tag[1:]}{BRACES[mark]}", base)
    mark = (UNDER_ACCENTS if node.tag == "munder" else ACCENTS).get(mark, mark)
    if len(mark) != 1 or not unicodedata.combining(mark):
        raise Unprintable(f"the PDF cannot typeset the accent {mark}; use another")
    return call("math.accent", base, string(mark))


def _scripts(node: HtmlElement) -> str:
    base, *scripts = node
    body = to_typst(base)
    places = dict(zip(SCRIPTS[node.tag], map(to_typst, scripts), strict=True))
    if "t" in places and (primes := _primes(scripts[-1])):
        del places["t"]
        places["tr"] = call("math.primes", primes)
    if node.tag.startswith("ms"):
        body = call("math.scripts", body)
    elif base.tag == "mo" and base.text in "→←" and scripts[0].tag in ("mover", "munder"):
        body = call("math.limits", call("math.stretch", body))
    else:
        movable = base.tag == "mo" and base.text in "∑∏⋃⋂" and not base.get("movablelimits")
        body = call("math.limits", body, inline=not movable)
    return call("math.attach", body, **places)


def _primes(node: HtmlElement) -> int:
    return {"′": 1, "″": 2, "‴": 3}.get(node.text_content(), 0)


def _table(node: HtmlElement) -> str:
    """Matrices, cases and aligned lines are all one thing in MathML."""
    rows = [array(_cell(cell, _size(node)) for cell in row) for row in node]
    across = {y for y, row in enumerate(node) for cell in row if "border-top" in _style(cell)}
    across |= {y + 1 for y, row in enumerate(node) for c in row if "border-bottom" in _style(c)}
    down = {x + 1 for row in node for x, cell in enumerate(row) if "border-right" in _style(cell)}
    down |= {x for row in node for x, cell in enumerate(row) if "border-left" in _style(cell)}
    rules = call("", hline=array(map(str, sorted(across))), vline=array(map(str, sorted(down))))
    gap = "0.65em" if node.get("displaystyle") == "true" else "0.3em"
    return call("math.mat", *rows, delim="none", column_gap="0pt", row_gap=gap, augment=rules)


def _cell(cell: HtmlElement, size: str) -> str:
    style = _style(cell)
    left = style.get("padding-left", "0.4em" if cell.getprevious() is not None else "0")
    right = style.get("padding-right", "0.4em" if cell.getnext() is not None else "0")
    if "width" in style and len(cell):  # an equation's number
        left = "2em"
    # An operator that starts a cell has its left operand in the cell before.
    operand = "box()" * (style.get("padding-left") == "0")
    body = call(size, join([_space(left), operand, to_typst(cell), _space(right)]))
    side = style.get("text-align")
    return join(["align-point" * (side == "left"), body, "align-point" * (side == "right")])


def _size(node: HtmlElement) -> str:
    return "math.display" if node.get("displaystyle") == "true" else "math.inline"


def _style(node: HtmlElement) -> dict[str, str]:
    return dict(re.findall(r"([\w-]+):\s*([^;]+)", node.get("style", "")))


def spoken(node: HtmlElement) -> str:
    """Such as "a = 1 over (1 + e super (− z))"."""
    if node.tag == "mphantom":
        return ""
    if node.tag in ("mi", "mn", "mo", "mtext"):
        text = node.text_content()
        return "" if text in INVISIBLE else unicodedata.normalize("NFKC", text).strip()
    parts = [spoken(child) for child in node]
    grouped = [f"({part})" if " " in part else part for part in parts]
    match node.tag:
        case "mfrac":
            return (" choose " if node.get("linethickness") == "0" else " over ").join(grouped)
        case "msqrt":
            return f"square root of ({' '.join(parts)})"
        case "mroot":
            return f"root {grouped[1]} of {grouped[0]}"
        case "mover" if node[1].text in ("ˆ", "¯"):
            return f"{grouped[0]} {'hat' if node[1].text == 'ˆ' else 'bar'}"
        case tag if tag in SCRIPTS:
            words = ({"b": "sub", "t": "super"}[place] for place in SCRIPTS[tag])
            return " ".join([parts[0], *map(" ".join, zip(words, grouped[1:], strict=True))])
    return ("; " if node.tag == "mtable" else " ").join(filter(None, parts))
