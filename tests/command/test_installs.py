"""Real installs into fresh environments. They take minutes, so run them with `-m install`."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from previews import previewing
from sites import REPOSITORY, copy_book

pytestmark = pytest.mark.install


def pythons():
    """The oldest and the newest that the project supports, from the PATH and from pyenv."""
    candidates = [sys.executable, *(shutil.which(f"python3.{minor}") for minor in range(11, 20))]
    candidates += Path.home().glob(".pyenv/versions/3.*/bin/python")
    found = {}
    for python in filter(None, candidates):
        ask = "import ensurepip, sys; print(sys.version_info[1])"
        answer = subprocess.run([python, "-c", ask], capture_output=True, text=True).stdout
        if answer and int(answer) >= 11:
            found.setdefault(int(answer), python)
    return {"oldest": found[min(found)], "newest": found[max(found)]}


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path: path.stat().st_mtime_ns for path in files}


@pytest.mark.parametrize("age", ["oldest", "newest"])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_install_and_use_from_an_empty_folder(tmp_path, monkeypatch, source, age):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("BOOKBUILDER_START", "spawn" if source == "git" else "fork")
    environment, folder = tmp_path / "environment", tmp_path / "empty folder"
    folder.mkdir()
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")

    def run(*command):
        subprocess.run(command, cwd=folder, check=True)

    run(pythons()[age], "-m", "venv", environment)
    package = f"git+{REPOSITORY.as_uri()}"
    if source == "wheel":
        run(scripts / "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, REPOSITORY)
        (package,) = tmp_path.glob("*.whl")
    run(scripts / "pip", "install", "-q", package)
    installed = snapshot(environment)

    run(scripts / "neuronbook", "build")
    run(scripts / "neuronbook", "pdf", "-o", "book.pdf")
    assert sorted(path.name for path in folder.iterdir()) == ["book.pdf", "site"]
    assert (folder / "book.pdf").read_bytes() == (folder / "site/neuronbook.pdf").read_bytes()
    with previewing(folder, [scripts / "neuronbook", "serve", "-p", "{port}"]) as server:
        assert "Figure 8.1" in server.text("chapters/8-backpropagation.html")
    assert snapshot(environment) == installed


def test_the_lowest_versions_that_we_allow_build_the_book(tmp_path):
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [need.partition(",")[0].replace(">=", "==") for need in project["dependencies"]]
    assert all("==" in need for need in lowest)
    scripts = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([pythons()["oldest"], "-m", "venv", scripts.parent], check=True)
    subprocess.run([scripts / "pip", "install", "-q", REPOSITORY, *lowest], check=True)

    root = copy_book(tmp_path / "book")
    log_axis = "import matplotlib.pyplot as plt\nplt.semilogy([0.1, 10]);"
    (root / "docs/log.md").write_text(f'```python alt="A line."\n{log_axis}\n```')
    subprocess.run([scripts / "mkdocs", "build", "--strict"], cwd=root, check=True)
    with previewing(root, [scripts / "neuronbook", "serve", "-p", "{port}"]) as server:
        server.save({"docs/log.md": "# Saved"}, expect="Saved", page="log.html")
