"""The bare-number rule: a numeral is a claim, an exempt one, or a fault."""

import re
from collections.abc import Iterator
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from urllib.parse import urlsplit

from bookbuilder.faults import Fault
from bookbuilder.reading.lesson import Lesson, Numeral, label_of
from bookbuilder.reading.numerals import NUMBER, as_decimal


def bare_numbers(lesson: Lesson) -> Iterator[Fault]:
    line = lesson.line_of("literal")
    listed = lesson.meta.get("literals") or []
    if not isinstance(listed, list) or not all(re.fullmatch(NUMBER, str(n)) for n in listed):
        yield lesson.fault(line, "literals must be a list of numbers, like [1969, 0.5]")
        return
    for key in get_close_matches(
        "literals", map(str, lesson.meta.keys() - {"literals"}), cutoff=0.8
    ):
        yield lesson.fault(lesson.line_of(key), f'unknown key "{key}"; did you mean "literals"?')
    for numeral in lesson.numerals:
        if not is_allowed(numeral.text, lesson):
            problem = f"the bare number {numeral.text} is not checked"
            yield lesson.fault(numeral.line, f"{problem}; {_advice(numeral, lesson)}")
    used = {_size(numeral.text) for numeral in lesson.numerals if numeral.text not in ("0", "1")}
    has_commas = re.search(r"literals:.*\d,\d{3}\b", lesson.text) and 0 in listed
    for literal in listed:
        if _size(str(literal)) not in used:
            fix = "write 5,000 as 5000 in this list" if has_commas else "remove it"
            yield lesson.fault(line, f"the literal {literal} is unused; {fix}")


def is_allowed(numeral: str, lesson: Lesson) -> bool:
    listed = lesson.meta.get("literals") or []
    return numeral in ("0", "1") or any(_size(numeral) == _size(str(n)) for n in listed)


def misnumbered_links(lesson: Lesson) -> Iterator[Fault]:
    """A link is exempt from the rule, but "chapter 3" must not lead to chapter 4."""
    for link in lesson.links:
        said = re.findall(r"\b(?:chapter|lab) \d+", " ".join(link.text.lower().split()))
        is_local = "://" not in link.target
        label = label_of(urlsplit(link.target).path).lower() if said and is_local else ""
        if label and label not in said:
            yield lesson.fault(link.line, f'"{link.text}" links to {label}; correct one')


def _advice(numeral: Numeral, lesson: Lesson) -> str:
    line, number = lesson.lines[numeral.line - 1], re.escape(numeral.text)
    if named := _chapters_named(line).get(numeral.text):
        return f"make it a link, like [{named}]({numeral.text}-name.md)"
    in_list = " (if this starts a list item, put a blank line above the list)"
    return (
        f"write {{{{ {numeral.text} == expression }}}}, or, if it is a year or a definition, "
        "list it under literals in the front matter"
    ) + in_list * bool(re.match(rf" *{number}\. ", line))


@lru_cache(maxsize=1)  # one line may hold thousands of numerals
def _chapters_named(line: str) -> dict[str, str]:
    return {named[1]: named[0] for named in re.finditer(r"(?i)\b(?:chapter|lab) (\d+)\b", line)}


def _size(number: str) -> Decimal | str:
    """A numeral is found without its sign or percent sign, so a literal is matched without."""
    return abs(as_decimal(number.rstrip("%"))) if re.fullmatch(NUMBER, number) else number
