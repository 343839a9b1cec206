"""Figures of the kinds that readers try. Each function draws one, on the book's style."""

import datetime

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import patches, patheffects

X = np.linspace(-3, 3, 60)
HILLS = np.sin(X) * np.cos(X[:, None]) + X / 4


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


def lines_with_gaps_and_far_points():
    _, (gaps, far, zoomed) = plt.subplots(1, 3)
    gaps.plot([0, 1, np.nan, 3, np.inf, 5, 6, 7], "o-")
    gaps.fill([0, 3, np.nan, 6, 3], [4, 5, 6, 7, 8], fill=False)
    far.plot([0, 1, 2, 3, 4], [0, 1e9, 0.5, -1e9, 1], ".--")
    far.axline((0, 0), slope=0.3, color="k")
    far.set_ylim(-1, 2)
    zoomed.plot(np.arange(3000), noise(3000).cumsum(), "--")
    zoomed.add_patch(patches.Ellipse((1000, -40), 2000, 30, fill=False))
    zoomed.set_xlim(900, 1400)


def legends_that_look_for_room():
    _, (a, b, c, d) = plt.subplots(1, 4, figsize=(8, 2.5))
    a.plot(X, X, label="up")
    b.scatter(*abs(noise(2, 80)), label="dots")
    c.bar(["a", "b", "c"], [3, 1, 3], label="bars")
    d.fill_between(X, 1 - X**2, -9, label="hill", alpha=0.4)
    for ax in (a, b, c, d):
        ax.legend(frameon=True)


def statistics():
    _, axes = plt.subplots(2, 3, figsize=(7, 4))
    a, b, c, d, e, f = axes.flat
    a.hist(noise(300), bins=8, hatch="//", edgecolor="k")
    b.pie([3, 2, 1], labels=["cats", "dogs", "fish"], autopct="%.0f%%", hatch=["o", "x", ""])
    c.errorbar([1, 2, 3], [2, 1, 3], 0.4, 0.2, capsize=3)
    d.boxplot(noise(50, 3), notch=True)
    e.violinplot(noise(50, 2))
    f.bar_label(f.barh(["yes", "no"], [4, 7]))


def log_axes():
    _, (a, b) = plt.subplots(1, 2)
    a.semilogy(np.exp(3 * X))
    a.twinx().step(range(60), X.round(), "r")
    b.set(xscale="log", yscale="symlog")
    b.scatter(np.exp(X), 10 * X, s=20 + 10 * X.clip(0))


def maths():
    plt.title(r"Loss $\mathcal{L} = \frac{1}{n}\sum_{i=1}^{n}(\hat{y}_i - y_i)^2$")
    plt.xlabel(r"$\mathbf{w}\cdot\mathbf{x} + b \geq \sqrt{\alpha}$, $\mathit{AV}\,\mathrm{To}$")
    plt.ylabel(r"$\sigma'(z)$, $\partial L / \partial w \in \mathbb{R}$, $\nabla$")
    plt.text(0.2, 0.5, r"$\left(\frac{e^{-x^2}}{\int_0^1 f}\right)$", size=22)


def lettering():
    plt.axis((0, 1, 0, 1))
    plt.suptitle("AVATAR, To Wavy", weight="bold")
    plt.xticks([0, 0.5, 1], ["a long label", "ŷ and x₁", "→ ∞ ✓"], rotation=40, ha="right")
    plt.text(0.05, 0.7, "two\nlines", style="italic", bbox={"boxstyle": "round", "fc": "y"})
    plt.text(0.4, 0.8, "mono", family="monospace", bbox={"fc": "none"})
    plt.text(0.7, 0.8, "serif", family="serif", bbox={"fc": "none"})
    halo = [patheffects.withStroke(linewidth=3, foreground="c")]
    plt.text(0.3, 0.3, "Café 8", size=30, path_effects=halo)
    plt.plot([0.1], [0.2], marker="$7$", markersize=25)


def arrows():
    plt.axis((0, 1, 0, 1))
    for k, style in enumerate(["->", "<|-|>", "fancy", "wedge", "simple"]):
        arrow = {"arrowstyle": style, "connectionstyle": f"arc3,rad={k / 10}"}
        box = {"boxstyle": "round", "fc": "w"} if k % 2 else None
        plt.annotate(style, (0.9, 0.5), (0.1, 0.1 + k / 5), arrowprops=arrow, bbox=box)
    plt.annotate("plain", (0.6, 0.1), (0.8, 0.2), arrowprops={"shrink": 0.05})
    plt.arrow(0.5, 0.9, 0.3, 0, width=0.01)


def contours():
    figure, (a, b) = plt.subplots(1, 2, figsize=(7, 3))
    a.clabel(a.contour(X, X, HILLS, 4))
    figure.colorbar(b.contourf(X, X, HILLS, extend="both"))


def fields():
    _, (a, b) = plt.subplots(1, 2)
    x, y = np.meshgrid(X[::8], X[::8])
    a.quiver(x, y, -y, x)
    b.streamplot(x, y, -y, x + y, density=0.3)


def meshes():
    figure, (a, b, c) = plt.subplots(1, 3, figsize=(8, 3))
    figure.colorbar(a.pcolormesh(HILLS[::8, ::8]), location="bottom")
    figure.colorbar(b.hexbin(*noise(2, 200), gridsize=5), extend="max", label="count")
    c.pcolormesh(np.ma.masked_less(HILLS, -1), rasterized=True)
    c.invert_yaxis()


def digits():
    figure, axes = plt.subplots(2, 4)
    for ax, digit in zip(axes.flat, noise(8, 8, 8), strict=True):
        image = ax.imshow(digit, cmap="gray_r")
        ax.axis("off")
    figure.colorbar(image, ax=axes, shrink=0.8)


def images():
    _, axes = plt.subplots(2, 3, figsize=(6, 4))
    a, b, c, d, e, f = axes.flat
    a.matshow(np.where(np.eye(5), np.nan, noise(5, 5)))
    b.imshow(noise(5, 5), interpolation="bilinear", origin="lower", extent=(0, 2, 0, 1))
    c.imshow(np.kron(HILLS, np.ones((6, 6))))
    d.imshow(abs(noise(6, 6, 3)).clip(0, 1), interpolation="bicubic")
    e.imshow(HILLS)
    e.imshow(np.eye(4), alpha=0.5, extent=(10, 40, 10, 40), cmap="Reds")
    e.axis((0, 59, 0, 59))
    f.imshow(noise(4, 4), interpolation="none")


def nested_layouts():
    left, right = plt.figure(figsize=(7, 4)).subfigures(1, 2, width_ratios=[2, 1])
    axes = left.subplot_mosaic("AAB;CDB", height_ratios=[1, 2])
    axes["A"].set_title("wide")
    axes["D"].plot(X, 1000 * X, label="outside")
    left.legend(loc="outside lower center")
    right.supylabel("shared")
    right.subplots().inset_axes((0.4, 0.6, 0.5, 0.3))


def tight_layout():
    figure, axes = plt.subplots(2, 2, layout="none")
    for ax in axes.flat:
        ax.set(xlabel="across", ylabel="up", title="title")
    figure.tight_layout()
    figure.canvas.draw()


def other_axes():
    figure = plt.figure(figsize=(8, 3))
    figure.add_subplot(131, projection="polar").plot(X, X**2)
    surface = figure.add_subplot(132, projection="3d")
    surface.plot_surface(*np.meshgrid(X[::6], X[::6]), HILLS[::6, ::6], cmap="viridis")
    surface.scatter(*noise(3, 10))
    days = [datetime.date(2020, month, 1) for month in (1, 4, 9)]
    figure.add_subplot(133).stem(days, [1, 3, 2])


def another_style():
    with plt.style.context(["default", "ggplot"]):
        plt.stackplot(X, X**2, 3 + X, labels=["Wavy", "Two"])
        plt.legend(title="$x^2$")
        plt.table([["1", "2"]], loc="top")


GALLERY = [
    *(lines_with_gaps_and_far_points, legends_that_look_for_room, statistics, log_axes, maths),
    *(lettering, arrows, contours, fields, meshes, digits, images, nested_layouts, tight_layout),
    *(other_axes, another_style),
]
