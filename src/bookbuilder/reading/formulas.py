"""Read the TeX of a formula, with the claims in it."""

import re

from bookbuilder.reading.claims import claim_or_fault
from bookbuilder.reading.inline_rules import CLAIM
from bookbuilder.reading.lesson import Claim, Formula, Lesson, Numeral
from bookbuilder.reading.numerals import numerals_in_maths

LONGEST_FORMULA = 5_000


def read_formula(tex: str, line: int, lesson: Lesson, *, display: bool) -> Formula | str:
    if len(tex) > LONGEST_FORMULA:
        lesson.report(line, f"a formula may have {LONGEST_FORMULA:,} characters; split this one up")
        return "?"
    formula = Formula(line, [], display)
    for index, piece in enumerate(re.split(f"({CLAIM})", tex)):
        formula.parts.append(claim_or_fault(piece, line, lesson) if index % 2 else piece)
        line += piece.count("\n")
    return formula


def numerals_of(tex: str, line: int) -> list[Numeral]:
    """Those outside its claims."""
    bare = re.sub(CLAIM, lambda claim: re.sub(".", "\0", claim[0]), tex[:LONGEST_FORMULA])
    return [Numeral(line + bare.count("\n", 0, at), text) for at, text in numerals_in_maths(bare)]


def refuse_tex_in_attribute(formula: Formula, lesson: Lesson) -> None:
    """There a formula shows as it was typed, which is right only for one as plain as $x + 1$."""
    if any(re.search(r"[\\_^{]", part) for part in formula.parts if not isinstance(part, Claim)):
        problem = "alt text and link titles would show this formula as raw TeX"
        lesson.report(formula.line, f"{problem}; write it in words or in Unicode, like x₁")
