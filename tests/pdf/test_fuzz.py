"""Random formulas and tall things: whatever the site shows, the PDF shows whole or refuses."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import lxml.html
import pytest
from pdf.reader import Pdf, pdf_of, squeezed

from bookbuilder.faults import FaultyBook
from bookbuilder.web.maths import to_mathml

FORMS = r"""
    @ @ | @+@ | @-@ | @=@ | {@}^{@} | {@}_{@} | {@}_{@}^{@} | {@}' | \frac{@}{@} | \binom{@}{@}
    | \sqrt{@} | \sqrt[@]{@} | \left(@\right) | \left.@\right\} | \bigl[@\bigr] | \hat{@} | \bar{@}
    | \overline{@} | \underline{@} | \vec{@} | \underbrace{@}_{@} | \overset{@}{@} | \mathbf{@}
    | \sum_{@}^{@} @ | \int_{@} @ | \max_{@} @ | \xrightarrow{@} | @\quad @ | @\!@ | @,@ | {@}
    | \begin{bmatrix} @ & @ \\ @ \end{bmatrix} | \begin{cases} @ & @ \end{cases}
    | \begin{aligned} @ &= @ \\ &@ \end{aligned} | \textcolor{red}{@} | \displaystyle @
    | \mathrm{@} | \prescript{@}{@}{@} | \underrightarrow{@} | \mathop{@} | \substack{@ \\ @}
"""
ATOMS = [*"abcxyz0123456789", "", r"\eta ", r"\textrm{a}", r"\textsf{b}", r"\text{c\_\#}"]
DEBRIS = ["{", "}", "^", "_", "&", "\\", r"\left", r"\end{x}", "$", "#", "'"]


def formula(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(ATOMS)
    form = chance.choice(FORMS.split("|")).strip()
    return re.sub("@", lambda _: formula(chance, depth - 1), form)


def letters(text):
    return Counter(re.findall("[abcxyz0-9η]", squeezed(text)))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_no_formula_crashes_or_loses_a_letter(seed, tmp_path):
    chance, accepted = Random(seed), {}
    for _ in range(250):
        tex = formula(chance, 3)
        if chance.random() < 0.3:
            cut = chance.randint(0, len(tex))
            tex = tex[:cut] + chance.choice(DEBRIS) + tex[cut:]
        with suppress(ValueError):
            accepted[tex] = to_mathml(tex, chance.random() < 0.5)
    assert len(accepted) > 120
    pdf = Pdf(pdf_of("".join(f"<p>@ {math}</p>" for math in accepted.values()), tmp_path))
    for (tex, math), printed in zip(accepted.items(), pdf.text.split("@")[1:], strict=True):
        assert letters(printed) == letters(lxml.html.fromstring(math).text_content()), tex
    assert pdf.overruns() == []


WORDS = " ".join(f"word{n}" for n in range(1500))
PICTURE = '<svg width="90" height="30" aria-label="A box"><rect width="9" height="9"/></svg>'
TALL = {
    "cell": f"<table><tr><th>a<th>b<tr><td>{WORDS}<td>short</table>",
    "heading": f"<table><tr><th>{WORDS}<th>b<tr><td>a<td>short</table>",
    "captioned cell": f"<figure><figcaption>c</figcaption><table><tr><td>{WORDS}</table></figure>",
    "caption": f"<figure>{PICTURE}<figcaption>{WORDS}</figcaption></figure>",
    "line of code": f"<pre><code>{WORDS}</code></pre>",
    "lines in a cell": f"<table><tr><td>{WORDS[:900].replace(' ', '<br> ')} word1499</table>",
}


@pytest.mark.parametrize("name", TALL)
def test_what_is_taller_than_a_page_goes_on_to_the_next(name, tmp_path):
    pdf = Pdf(pdf_of(TALL[name], tmp_path))
    assert pdf.overruns() == [] and "word1499" in pdf.text


def test_a_formula_taller_than_a_page_is_refused(tmp_path):
    lines = r" \\ ".join(["a &= b"] * 90)
    with pytest.raises(FaultyBook, match="too tall"):
        pdf_of(to_mathml(rf"\begin{{aligned}} {lines} \end{{aligned}}", True), tmp_path)


@pytest.mark.parametrize("tex", ["x^{" * 400 + "}" * 400, r"\hat " * 990 + "x"], ids=len)
def test_a_formula_that_would_exhaust_the_stack_is_refused(tex):
    with pytest.raises(ValueError, match="nested"):
        to_mathml(tex, True)
