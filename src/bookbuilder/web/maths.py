"""Formulas as MathML, which browsers draw without JavaScript."""

import re
from collections.abc import Callable
from html import escape
from itertools import pairwise

from math_core import LatexError, LatexToMathML

from bookbuilder.reading.lesson import Claim, Formula
from bookbuilder.reading.numerals import NUMBER_OR_LIST
from bookbuilder.session.script import Results
from bookbuilder.web.text import provenance, shown

CONVERTER = LatexToMathML(fancy_error=False)
FIRST_MARK = 0xE100  # private characters, each holding the place of one computed value
STARTS_A_SUM = re.compile(r"(^|[=<>(\[{,&^_]|\\(approx|[gl]eq?|neq?|to|q?quad|[ ,;\\]))$")
ENDS_A_TERM = re.compile(r"(?<!\\times)(?<!\\cdot)(?<=[\w)\]}\ue100-\ue1ff])$")


def to_mathml(tex: str, display: bool) -> str:
    """Raises ValueError for bad LaTeX."""
    if re.search(r"(?<!\\)%", tex):
        raise ValueError(r"% would hide the rest of the line; write \%")
    try:
        mathml = CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise ValueError(re.sub(r"^\d+: ", "", str(error))) from None
    if "<menclose" in mathml:
        raise ValueError(r"Chrome cannot draw \boxed or \cancel; remove it")
    mathml = re.sub("<mo>(?=[′″‴]</mo></ms(?:ubs)?up>)", '<mo class="prime">', mathml)
    return mathml.replace("&ApplyFunction;", "\u2061")


def filled_in(formula: Formula, results: Results, as_tex: Callable[[str], str]) -> str:
    """The formula's LaTeX, with `as_tex(value)` in the place of each claim."""
    tex = ""
    for part, following in pairwise([*formula.parts, ""]):
        if isinstance(part, str):
            tex += part
            continue
        value, sign = shown(part, results), ""
        if re.fullmatch(NUMBER_OR_LIST, value):
            value = re.sub("[-–]", "−", value)
            if value[0] == "−":  # left to LaTeX, which knows when to put space around it
                sign, value = "-", value[1:]
        value, before = sign + as_tex(value), tex.rstrip()
        if sign and (_has_power(following) or before.endswith(("+", "-", r"\times", r"\cdot"))):
            value = f"({value})"
        tex += f"{{{value}}}" if before.endswith(("^", "_")) else value
    return tex


def formula_html(formula: Formula, results: Results, place: int | None = None) -> str:
    """A value never passes through LaTeX, so it stays text and keeps its commas."""
    values: dict[str, str] = {}

    def hold_place(value: str) -> str:
        values[mark := chr(FIRST_MARK + len(values))] = escape(value)
        return mark

    tex = filled_in(formula, results, hold_place)
    mathml = to_mathml(tex, formula.display)
    for mark, value in values.items():
        mathml = mathml.replace(f"<mi>{mark}</mi>", f'<mn class="checked">{value}</mn>')
        mathml = mathml.replace(mark, value)
    # Browsers show no tooltip for an element of MathML, so the whole formula carries it.
    notes = [f"{shown(claim, results)}: {provenance(claim, results)}" for claim in formula.claims]
    attributes = f'class="{"equation" if formula.display else "maths"}"'
    if notes:
        attributes += f' data-formula="{place}" title="{"&#10;".join(map(escape, notes))}"'
    return f"<span {attributes}>{mathml}</span>"


def blank_formula(formula: Formula, results: Results) -> tuple[str, list[str]]:
    """MathML with a mark for each claim, and how a reader's value must show its sign there."""
    tex, signs = "", list[str]()
    for part, following in pairwise([*formula.parts, ""]):
        if isinstance(part, str):
            tex += part
            continue
        before = tex.rstrip()
        if _has_power(following):
            sign = "bracketed"
        elif STARTS_A_SUM.search(before):
            sign = "bare"
        elif ENDS_A_TERM.search(before) and shown(part, results).startswith(("-", "−", "–", "+")):
            sign = "signed"  # the book's own sign was doing the adding or subtracting
        else:
            sign = "bracketed"
        tex += chr(FIRST_MARK + len(signs))
        signs.append(sign)
    return to_mathml(tex, formula.display), signs


def _has_power(following: str | Claim) -> bool:
    return isinstance(following, str) and following.lstrip().startswith("^")
