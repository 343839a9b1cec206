"""The stand-in for `ft2font`, against FreeType. Lengths are in 64ths of a pixel."""

import json
import string
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from matplotlib import font_manager, ft2font
from matplotlib.path import Path as Shape

from bookbuilder.browser.standins import fonts
from bookbuilder.browser.standins.font_list import write_font_list
from bookbuilder.browser.standins.metrics_only import for_the_page
from bookbuilder.folders import FONTS

OWN = Path(matplotlib.get_data_path(), "fonts", "ttf")
BOOK = sorted(FONTS.glob("*.ttf"))
SENT = [path for path in sorted(OWN.glob("*.ttf")) if for_the_page(path.name, path.read_bytes())]
UNHINTED = ft2font.LoadFlags.NO_HINTING


def name_of(path):
    return path.stem


@pytest.fixture
def pair(path, published):
    """FreeType on the whole font, and the stand-in on what the page gets of it."""
    sent = path if path in BOOK else published / "matplotlib/mpl-data/fonts/ttf" / path.name
    real, ours = ft2font.FT2Font(path), fonts.FT2Font(sent)
    for font in real, ours:
        font.set_size(100, 72)
    return real, ours


def measures(font, text):
    font.set_text(text, 0, flags=UNHINTED)
    return (*font.get_width_height(), font.get_descent())


@pytest.mark.parametrize("path", BOOK + SENT, ids=name_of)
def test_a_font_describes_itself_the_same(pair):
    real, ours = pair
    assert (ours.family_name, ours.style_name) == (real.family_name, real.style_name)
    assert (ours.postscript_name, ours.get_sfnt()) == (real.postscript_name, real.get_sfnt())
    assert {flag.name for flag in ours.style_flags} == {flag.name for flag in real.style_flags}
    for table in fonts.FIELDS:
        assert ours.get_sfnt_table(table).items() <= real.get_sfnt_table(table).items()


@pytest.mark.parametrize("path", BOOK + SENT, ids=name_of)
def test_glyphs_have_the_same_boxes(pair):
    real, ours = pair
    rng = np.random.default_rng(0)
    if "Last Resort" in real.family_name:
        real.set_charmap(0)  # as matplotlib does
    # The stand-in trusts the box that a glyph states. Beyond Latin, some of DejaVu's are off.
    usual = [*range(0x100), *map(ord, "−→∂∇∈∑√∞∫≈≤≥₁")]
    for character in rng.choice(usual, 200).tolist():
        glyph, size = real.get_char_index(character), rng.uniform(5, 30)
        assert ours.get_char_index(character) == glyph
        for font in pair:
            font.set_size(size, 100)
        expected, found = real.load_glyph(glyph, UNHINTED), ours.load_glyph(glyph)
        assert found.bbox == pytest.approx(expected.bbox, abs=3), character
        for field in "width", "height", "horiBearingY":
            assert getattr(found, field) == pytest.approx(getattr(expected, field), abs=3)
        assert found.linearHoriAdvance == pytest.approx(expected.linearHoriAdvance, rel=1e-4)


@pytest.mark.parametrize("path", [*BOOK, OWN / "DejaVuSans.ttf"], ids=name_of)
def test_text_is_kerned_and_measured_the_same(pair):
    rng = np.random.default_rng(0)
    # No f: DejaVu joins it to an i or an l, which the stand-in does not.
    letters = list(string.ascii_letters.replace("f", "") + string.digits + " .,-()'é₁−")
    for text in ["", " ", "y\u0302", *("".join(rng.choice(letters, 8)) for _ in range(200))]:
        real, ours = (measures(font, text) for font in pair)
        assert ours == pytest.approx(real, abs=8), text


@pytest.mark.parametrize("path", [BOOK[0], OWN / "DejaVuSans.ttf"], ids=name_of)
@pytest.mark.parametrize("size", [10.5, 100])
def test_maths_is_kerned_the_same(pair, size):
    real, ours = pair
    for font in pair:
        font.set_size(size, 72)
    glyphs = [real.get_char_index(ord(letter)) for letter in "AVTLYoa.r-"]
    for left in glyphs:
        expected = [real.get_kerning(left, right, ft2font.Kerning.DEFAULT) for right in glyphs]
        assert [ours.get_kerning(left, right, None) for right in glyphs] == expected


def test_a_missing_character_comes_from_the_next_font_or_is_reported():
    real, ours = (
        kind(BOOK[0], _fallback_list=[kind(OWN / "DejaVuSans.ttf")])
        for kind in (ft2font.FT2Font, fonts.FT2Font)
    )
    for font in real, ours:
        font.set_size(100, 72)
    assert not ours.get_char_index(ord("☃"))
    assert measures(ours, "a☃b") == pytest.approx(measures(real, "a☃b"), abs=3)
    with pytest.warns(UserWarning, match="Glyph 20013 .* Book Sans, DejaVu Sans"):
        measures(ours, "中")


@pytest.mark.parametrize("path", BOOK, ids=name_of)
def test_the_books_glyphs_have_the_same_outlines(pair):
    real, ours = pair
    for glyph in real.get_charmap().values():
        real.load_glyph(glyph, UNHINTED)
        ours.load_glyph(glyph)
        (expected, expected_codes), (points, codes) = real.get_path(), ours.get_path()
        assert codes.tolist() == expected_codes.tolist()
        inked = codes != Shape.CLOSEPOLY
        np.testing.assert_allclose(points[inked], expected[inked], atol=0.04)


def test_the_list_of_fonts_is_what_matplotlib_would_find(tmp_path):
    write_font_list(tmp_path)
    written = tmp_path / f"fontlist-v{font_manager.FontManager.__version__}.json"
    scanned = {font_manager.ttfFontProperty(ft2font.FT2Font(str(p))) for p in OWN.glob("*.ttf")}
    assert set(font_manager.json_load(written).ttflist) == scanned
    assert json.loads(written.read_text()).keys() >= vars(font_manager.fontManager).keys()
