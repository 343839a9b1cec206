import pytest
from rendering import cells_of, read

SITE = "https://example.org"


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ('<img src="cat.png" alt="src=a">', f'<img src="{SITE}/in/cat.png" alt="src=a">'),
        ("See <a href='b.md#c'>b</a>", f'See <a href="{SITE}/in/b/#c">b</a>'),
        ("<p><a href=../b/>b</a></p>", f'<p><a href="{SITE}/in/b/">b</a></p>'),
        ('<a href="https://a.org/b.md">b</a>', '<a href="https://a.org/b.md">b</a>'),
        ('[b][c] [d](#e "f")\n\n[c]: b.md', f'[b]({SITE}/in/b/) [d]({SITE}/in/a/#e "f")'),
        ('`[b](b.md) <img src="cat.png"> [^a] $`', '`[b](b.md) <img src="cat.png"> [^a] $`'),
        ("~~~text\n!!! note\n[b](b.md) $5\n~~~", "```text\n!!! note\n[b](b.md) $5\n```"),
        ("$5 and $a[^b]$", r"<span>\$</span>5 and $a[^b]$"),
        ("{{ 3 == n }}. Not a list", r"3\. Not a list"),
        ("> [!TIP]\n> Try.", "**Tip**\n\nTry."),
        ("Term { #term }\n:   Meaning", "**Term**\n\nMeaning"),
        ("```math\nx\n```", "$$\nx\n$$"),
    ],
)
def test_a_text_cell(text, cell):
    assert cells_of(read(text)) == [cell]


def test_a_list_keeps_its_numbers_across_code_cells():
    text = "1. a\n   ```python\n   x = 1\n   ```\n   b\n1. c\n\n```python\ny = 2\n```\n\n3. d"
    assert cells_of(read(text)) == ["1. a", "x = 1", "b\n\n2. c", "y = 2", "3. d"]
