import json
import random
import re

import lxml.html
import pytest
from rendering import page_of, read

from bookbuilder.reading.files import read_lesson


def numerals(text):
    lesson = read(text)
    assert lesson.faults == []
    return [numeral.text for numeral in lesson.numerals if numeral.text not in "01"]


@pytest.mark.parametrize(
    "text",
    [
        "0 and 1 and −1",
        "x₂ and x² and x<sub>2</sub> and $x_2 + y^{23} + z_{i_{4}}$",
        r"float64 and ResNet50 and v2.5 and $\text{float64}$",
        "`42` and ``a ` 42`` and <code>42</code> <!-- 42 -->",
        "```text\n42\n```\n\n~~~\n42\n~~~",
        "Code:\n\n    42\n\n    43",
        "3. a\n4. b\n\n    5. c",
        "> 3. a",
        "[chapter 3](3-x.md#part-2) and [part 4][p] and <https://example.org/42>\n\n[p]: 4.md",
        "Note[^2]\n\n[^2]: In 1969,\n    on page 42.\n\n    And 43.",
        "# Title { #part-2 }",
        '<!--\n```python\n1 / 0\n```\n42\n-->\n<img src="42.png" width=300>',
        "![A cat](cat-42.png){ width=300 } &amp; &#8212;",
    ],
)
def test_exempt(text):
    assert numerals(text) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It is 42.", ["42"]),
        ("5,000 or 1.0 or .1 or 10 or 1e3", ["5,000", "1.0", ".1", "10", "1e3"]),
        ("2-D, 3rd, 4x, _5_, **6**, ½, &#55;", ["2", "3", "4", "5", "6", "½", "7"]),
        ("The sum is\n49. Then stop.", ["49"]),
        ("3. item 4", ["4"]),
        ("# 7 things", ["7"]),
        ('!!! note "8 ways"\n\n    In a box, 9.', ["8", "9"]),
        ("- item\n\n    more 5", ["5"]),
        ("| a |\n|---|\n| 5 |", ["5"]),
        (r"$2x + \frac{3}{4}\times5 + x^23 \text{ if 6}$", ["2", "3", "4", "5", "3", "6"]),
        ("$5 and $10", ["5", "10"]),
        ("When x<y it is 49, and 55 when y>x.", ["49", "55"]),
        ("[2, 3] and [4][5]", ["2", "3", "4", "5"]),
        ("![5 cats](cat.png)", ["5"]),
        ("[^a]: Note 4.\n\nAfter 5.[^a]", ["5"]),
        ("`a\n\n5 `b", ["5"]),
        ('```python alt="6 dots" caption="7 dots"\n```', ["6", "7"]),
    ],
)
def test_not_exempt(text, found):
    assert numerals(text) == found


def test_the_rule_sees_what_the_page_shows():
    """Random pages: the numerals found are those in the rendered prose."""
    shapes = [
        "Plain N and `N`.",
        "Wrapped\nN. line",
        "## Head N",
        "N. item N\nN. item [link N](a-N.md)",
        "- item N\n\n    inside N\n\n        code N",
        '!!! note "Box N"\n\n    inside N\n\n    ```text\n    N\n    ```\n\n    after N',
        "Before\n\n```text\nN\n```\n\n    code N",
        "> quote *N*\n> more N",
        "| a N | b |\n|---|---|\n| N | `N` |",
        "Term N\n:   meaning N\n\n    more N",
    ]
    rng = random.Random(0)
    for _ in range(150):
        count = iter(range(2, 999))
        text = "\n\n".join(rng.choices(shapes, k=5))
        text = re.sub("N", lambda _, count=count: str(next(count)), text)
        page = lxml.html.fromstring(f"<div>{page_of(read(text))}</div>")
        prose = " ".join(page.xpath("//text()[not(ancestor::code or ancestor::a)]"))
        assert numerals(text) == re.findall(r"\d+", prose), text


@pytest.mark.parametrize(
    ("fence", "message"),
    [
        ('```python exce="on"', 'did you mean "exec"'),
        ('```python exec="flase"', 'did you mean "false"'),
        ('```python exec="on" source="abov"', 'did you mean "above"'),
        ("```pyhton", 'did you mean "python"'),
        ("```python exec=on", 'name="value"'),
        ("```{.python}", "python"),
        ('```bash exec="on"', "only python blocks run"),
        ('```python session="a"', "share one session"),
        ('```python include="a.b"', "must be empty"),
        ('```python exercise="check"', "starter"),
        ("```python\nx = 1\n\nText\n\n```python", "never closed"),
        ("````python", "never closed"),
    ],
)
def test_a_slip_in_a_fence_is_a_fault(fence, message):
    fault = read(f"# T\n\n{fence}\nx = 1\n```\n").faults[0]
    assert fault.line == 3
    assert message in fault.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{ z == 49 }}", "number first"),
        ("{{ 49 = z }}", "number first"),
        ("{{ 49 }}", "what computes it"),
        ("{{ not z == 49 }}", "number first"),
        ("!!! note A title", '"A title"'),
        ("!!! exercise", '"A title"'),
        (r"\(x_1\)", "raw TeX"),
        ("- ```python", "never closed"),
        ("{{ 49 == z", "has no }}"),
        ("{{ 49 == z + }}", "Python expression"),
        ("$$ x", "has no $$"),
        (r"$ \sigma $", "raw TeX"),
    ],
)
def test_a_slip_in_prose_is_a_fault(text, message):
    (fault,) = read(f"# T\n\nSee\n{text}\n").faults
    assert fault.line == 4
    assert message in fault.message


@pytest.mark.parametrize(
    "text", ["$5 and $10", "$5-$10", r"\$x\$", "`$x$`", "${{ a }} or ${{ b }}", "${{ a }}-${{ b }}"]
)
def test_prices_are_not_maths(text):
    assert (read(text).formulas, read(text).faults) == ([], [])


def test_claims():
    text = "{{ 38% ~= a }} `{{ no }}` {{ w[1:2] }} $\\frac{{{ a:.3f }}}{b}$\n{{ (1, −2) ==\nw }}"
    found = [(c.line, c.written, c.rounded, c.expression, c.spec) for c in read(text).claims]
    assert found == [
        (1, "38%", True, "a", ""),
        (1, "", False, "w[1:2]", ""),
        (1, "", False, "a", ".3f"),
        (2, "(1, −2)", False, "w", ""),
    ]


def test_a_file_that_cannot_be_read_says_why():
    assert "2: this is not UTF-8" in str(read_lesson("a.md", "a\né".encode("cp1252")).faults[0])
    assert "500,000" in read("word " * 200_000).faults[0].message
    assert "not YAML" in read("---\nliterals: [1969\n---\n").faults[0].message
    assert "not valid JSON" in read_lesson("a.ipynb", b"{").faults[0].message
    assert "not a notebook" in read_lesson("a.ipynb", b"[]").faults[0].message


def test_a_fault_in_a_lab_names_the_cell_and_the_line_of_the_file():
    cells = [
        {"cell_type": "code", "source": ['x = {"source": 1}\n', "y = 2"]},
        {"cell_type": "markdown", "source": ["Fine.\n", "Not {{ fine"]},
    ]
    text = json.dumps({"cells": cells}, indent=1)
    (fault,) = read_lesson("a.ipynb", text.encode()).faults
    assert "Not {{ fine" in text.split("\n")[fault.line - 1]
    assert fault.message.startswith("cell 2:")
