"""What a reader is told when the page cannot do something, and what must not be refused."""

import json
import os
import subprocess
import sys

import pytest

from bookbuilder.browser.standins.install import install

REFUSED = {
    "plt.savefig('a.png')": "any format but SVG",
    "plt.savefig('a', bbox_inches='tight')": "any format but SVG",
    "plt.savefig('a.pdf')": "any format but SVG",
    "plt.savefig('a.jpg')": "any format but SVG",
    "plt.gcf().canvas.buffer_rgba()": "into pixels",
    "plt.plot([1], rasterized=True, agg_filter=lambda *given: given)": "filter",
    "plt.switch_backend('TkAgg')": "tkagg backend",
    "from matplotlib.backends.backend_pdf import PdfPages": "pdf backend",
    "plt.tricontourf([0, 1, 0], [0, 0, 1], [1, 2, 3])": "triangles",
    "plt.tricontour([0, 1, 0], [0, 0, 1], [[0, 1, 2]], [1, 2, 3])": "triangles",
    "plt.title('x', usetex=True)": "LaTeX",
    "plt.imshow([[1, 2]], interpolation='bessel')": 'interpolation="bessel"',
    "plt.imshow([[1, 2]], interpolation='bilinear'); plt.xscale('symlog')": "warped",
    "plt.imread('a.png')": "picture files",
    "plt.imsave('a.png', [[1, 2]])": "picture files",
    "from PIL import Image; Image.open('a.png')": "picture files",
    "from PIL import ImageDraw": "Pillow",
    "plt.title('x', family='monospace', weight='bold')": "font DejaVuSansMono-Bold",
    r"plt.plot([1], marker=r'$\clubsuit$')": "into shapes",
    "plt.plot([1, 2])[0].set_sketch_params(1)": "sketched",
}
ALLOWED = [
    "plt.plot([1, 2]); plt.savefig('a.svg', bbox_inches='tight')",
    r"plt.title(r'$\sum \mathbf{w}$'); plt.savefig('a.svg')",
    "plt.switch_backend('svg'); plt.plot([1]); plt.switch_backend('Agg')",
    "assert plt.title('x').get_window_extent(plt.gcf().canvas.get_renderer()).width > 1",
    "plt.scatter([1, 2], [1, 2], rasterized=True)",
    "plt.plot([]); plt.scatter([], []); plt.plot([float('nan')] * 200); plt.legend(['a'])",
    "plt.plot([0, 1e300, -1e300]); plt.ylim(0, 1); plt.legend(['a'])",
    "assert 'image/png' in plt.get_cmap('viridis')._repr_html_()",
]
PROGRAM = """
import json, sys, warnings
published, snippets = sys.argv[1], json.load(sys.stdin)
sys.path.insert(0, published)
fonts_opened = []
sys.addaudithook(lambda event, args: event == "open" and ".ttf" in str(args[0])
    and fonts_opened.append(str(args[0])))

from bookbuilder.browser.standins.install import install
install()
import matplotlib.pyplot as plt
results = {"fonts opened": list(fonts_opened)}

from bookbuilder.session.figures import as_svg, use_book_fonts
use_book_fonts()
warnings.simplefilter("error")
for snippet in snippets:
    try:
        exec(snippet)
        results[snippet] = as_svg(plt.gcf())[:4]
    except Exception as error:
        results[snippet] = f"{type(error).__name__}: {error}"
    plt.close("all")
print(json.dumps(results))
"""


@pytest.fixture(scope="module")
def results(published, tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, published],
        input=json.dumps([*REFUSED, *ALLOWED]),
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    return json.loads(done.stdout)


@pytest.mark.parametrize("snippet", REFUSED)
def test_the_message_says_what_and_points_to_the_notebook(results, snippet):
    assert results[snippet].startswith("NotImplementedError: This page cannot ")
    assert REFUSED[snippet] in results[snippet]
    assert results[snippet].endswith("The downloaded notebook can.")


@pytest.mark.parametrize("snippet", ALLOWED)
def test_other_habits_draw_without_a_warning(results, snippet):
    assert results[snippet] == "<svg"


def test_importing_matplotlib_opens_no_font(results):
    assert results["fonts opened"] == []


def test_installing_too_late_is_an_error():
    with pytest.raises(RuntimeError, match="before matplotlib"):
        install()
