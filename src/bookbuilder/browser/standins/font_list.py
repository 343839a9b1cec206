"""matplotlib's own fonts, listed ahead of time so that it opens none of them when it starts."""

import json
from pathlib import Path

VERSION = "3.11.0"  # of the list's format; matplotlib ignores a list with any other

# The files of each family: regular, bold, slanted, and bold slanted.
FAMILIES = {
    "DejaVu Sans": "DejaVuSans DejaVuSans-Bold DejaVuSans-Oblique DejaVuSans-BoldOblique",
    "DejaVu Sans Display": "DejaVuSansDisplay",
    "DejaVu Sans Mono": (
        "DejaVuSansMono DejaVuSansMono-Bold DejaVuSansMono-Oblique DejaVuSansMono-BoldOblique"
    ),
    "DejaVu Serif": "DejaVuSerif DejaVuSerif-Bold DejaVuSerif-Italic DejaVuSerif-BoldItalic",
    "DejaVu Serif Display": "DejaVuSerifDisplay",
    "Last Resort High-Efficiency": "LastResortHE-Regular",
    "STIXGeneral": "STIXGeneral STIXGeneralBol STIXGeneralItalic STIXGeneralBolIta",
    "STIXNonUnicode": "STIXNonUni STIXNonUniBol STIXNonUniIta STIXNonUniBolIta",
    "STIXSizeOneSym": "STIXSizOneSymReg STIXSizOneSymBol",
    "STIXSizeTwoSym": "STIXSizTwoSymReg STIXSizTwoSymBol",
    "STIXSizeThreeSym": "STIXSizThreeSymReg STIXSizThreeSymBol",
    "STIXSizeFourSym": "STIXSizFourSymReg STIXSizFourSymBol",
    "STIXSizeFiveSym": "STIXSizFiveSymReg",
} | {f"cm{kind}10": f"cm{kind}10" for kind in ("b", "ex", "mi", "r", "ss", "sy", "ti", "tt")}
FACES = [("normal", 400), ("normal", 700), ("italic", 400), ("italic", 700)]


def write_font_list(folder: Path) -> None:
    """In the form of the cache that matplotlib keeps there."""
    entries = [
        {
            "__class__": "FontEntry",
            "fname": f"fonts/ttf/{file}.ttf",
            "name": family,
            "style": "oblique" if file.endswith("Oblique") else style,
            "weight": weight,
            "size": "scalable",
        }
        for family, files in FAMILIES.items()
        for file, (style, weight) in zip(files.split(), FACES, strict=False)
    ]
    manager = {
        "__class__": "FontManager",
        "_version": VERSION,
        "_FontManager__default_weight": "normal",
        "default_size": None,
        "defaultFamily": {"ttf": "DejaVu Sans", "afm": "Helvetica"},
        "afmlist": [],
        "ttflist": entries,
    }
    (folder / f"fontlist-v{VERSION}.json").write_text(json.dumps(manager), "utf-8")
