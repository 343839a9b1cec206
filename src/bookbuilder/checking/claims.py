"""Does the number that the author wrote agree with the one computed?"""

import re
from decimal import Decimal

from bookbuilder.reading.lesson import Claim
from bookbuilder.reading.numerals import NUMBER, as_decimal

RELATIVE_NOISE = Decimal("1e-10")
NOISE_AT_ZERO = Decimal("1e-12")
HUGE = Decimal("1e15")


def problem_with_claim(claim: Claim, values: list[str]) -> str:
    """Nothing if the claim holds; else the value computed and what to write instead."""
    written, computed = re.findall(NUMBER, claim.written), [Decimal(value) for value in values]
    found = f"{claim.source} is false: {claim.expression} is {as_list(values)}"
    if len(written) != len(computed):
        return f"{found}, which is {len(computed)} numbers, not {len(written)}"
    pairs = list(zip(written, computed, strict=True))
    if not all(value.is_finite() for value in computed):
        return found
    if all(agrees(number, value, claim.rounded) for number, value in pairs):
        return ""
    if all(agrees(number, value, rounded=True) for number, value in pairs):
        return f"{found}; write ~= instead of == for a rounded number"
    if all(value and agrees(number, 100 * value, rounded=True) for number, value in pairs):
        return f"{found}; for a percentage, put the % inside the claim"
    rounded = [_in_style_of(number, value) for number, value in pairs]
    exact = all(agrees(n, value, rounded=False) for n, value in zip(rounded, computed, strict=True))
    fix = f"{as_list(rounded)} {'==' if exact and not claim.rounded else '~='} {claim.expression}"
    return f"{found}; reread the sentence, and if it still holds write {{{{ {fix} }}}}"


def if_different(written: str, values: list[str], rounded: bool) -> str | None:
    """A reader's values, written as the author wrote the book's; or None if those still hold."""
    numbers, computed = re.findall(NUMBER, written), [Decimal(value) for value in values]
    styles = numbers if len(numbers) == len(computed) else numbers[:1] * len(computed)
    pairs = list(zip(styles, computed, strict=True))
    if styles == numbers and all(v.is_finite() and agrees(n, v, rounded) for n, v in pairs):
        return None
    shown = as_list([_for_reader(number, value, rounded) for number, value in pairs])
    return shown.replace("-", "−").replace("e−", "e-")


def _for_reader(number: str, value: Decimal, rounded: bool) -> str:
    if not value.is_finite():
        return str(float(value))
    styled = _in_style_of(number, value)
    # A value that was exact must not be rounded in silence, nor a huge one fill the line.
    if abs(value) < HUGE and (rounded or agrees(styled, value, rounded=False)):
        return styled
    return f"{float(100 * value):.4g}%" if number.endswith("%") else f"{float(value):.6g}"


def agrees(number: str, value: Decimal, rounded: bool) -> bool:
    written = as_decimal(number)
    half_digit = Decimal(5).scaleb(_last_place(written) - 1)
    noise = abs(written) * RELATIVE_NOISE if written else NOISE_AT_ZERO
    if rounded:  # a tie may go either way
        return abs(value - written) <= half_digit + min(noise, half_digit / 1000)
    # Noise never excuses a digit that the author wrote out.
    return abs(value - written) <= min(noise, half_digit)


def as_list(numbers: list[str]) -> str:
    shown = ", ".join(numbers[:12]) + (", ..." if len(numbers) > 12 else "")
    return shown if len(numbers) == 1 else f"({shown})"


def _last_place(number: Decimal) -> int:
    return int(number.as_tuple().exponent)


def _in_style_of(number: str, value: Decimal) -> str:
    written = as_decimal(number)
    if "e" in number.lower():
        return f"{value:.{len(written.as_tuple().digits) - 1}e}"
    percent = number.endswith("%")
    places = -_last_place(written) - 2 * percent
    text = format(value, f"{',' if ',' in number else ''}.{places}{'%' if percent else 'f'}")
    return text if as_decimal(text) else text.removeprefix("-")  # Pyodide lacks the format "z"
