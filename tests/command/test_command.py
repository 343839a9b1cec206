import resource
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
from previews import MKDOCS_SERVE, interruptible, previewing
from sites import build, make_site, write

COMMAND = Path(sys.executable).with_name("neuronbook")


def run(folder, *arguments):
    return subprocess.run([COMMAND, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture
def checkout(tmp_path):
    return make_site(tmp_path, {"docs/index.md": "# Mine"}, pdf="mine.pdf")


def test_build_uses_the_checkout_from_any_of_its_folders(checkout):
    assert build(checkout).code == 0  # a site that plain MkDocs wrote may be replaced
    write(checkout, {"site/.git/HEAD": "kept", "docs/index.md": "# Newer"})
    assert run(checkout / "docs", "build").returncode == 0
    assert "Newer" in (checkout / "site/index.html").read_text(encoding="utf-8")
    assert (checkout / "site/.git/HEAD").read_text() == "kept"


@pytest.mark.parametrize("file", ["site/index.html", "site/assets/.notes", "site"])
def test_build_never_wipes_someones_files(checkout, file):
    write(checkout, {file: "precious"})
    done = run(checkout, "build")
    assert done.returncode == 1
    assert "--output" in done.stderr
    assert (checkout / file).read_text() == "precious"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_build_stops_at_a_file_that_was_changed_or_linked(checkout):
    write(checkout, {"docs/1-a.md": "# A", "outside/notes": "precious"})
    assert run(checkout, "build").returncode == 0
    notebook = checkout / "site/1-a.ipynb"
    as_built = notebook.read_bytes()

    def refusal():
        before = contents(checkout / "site") | contents(checkout / "outside")
        done = run(checkout, "build")
        assert done.returncode == 1
        assert contents(checkout / "site") | contents(checkout / "outside") == before
        return done.stderr

    notebook.write_text("my answers")
    assert "1-a.ipynb has been changed" in refusal()
    notebook.unlink()
    (checkout / "outside/notes").write_bytes(as_built)
    notebook.symlink_to(checkout / "outside/notes")
    assert "1-a.ipynb" in refusal()
    notebook.unlink()
    shutil.rmtree(checkout / "site/search")
    (checkout / "site/search").symlink_to(checkout / "outside")
    assert "search" in refusal()

    (checkout / "site/search").unlink()
    (checkout / "docs/1-a.md").unlink()
    assert run(checkout, "build").returncode == 0
    assert not (checkout / "site/1-a.html").exists()


def test_a_file_saved_during_the_build_is_left_alone(checkout):
    write(checkout, {"docs/a.md": "```python\nopen('site/notes.txt', 'w').write('mine');\n```"})
    done = run(checkout, "build")
    assert done.returncode == 1 and "notes.txt" in done.stderr
    assert [path.read_text() for path in (checkout / "site").iterdir()] == ["mine"]


def test_build_refuses_to_write_among_the_sources(checkout):
    (checkout / "link").symlink_to("docs")
    for folder in ("docs/out", "link/out", "docs", "."):
        assert run(checkout, "build", "-o", folder).returncode == 1
    assert [path.name for path in (checkout / "docs").iterdir()] == ["index.md"]


@pytest.mark.parametrize(
    "command", [[COMMAND], [sys.executable, "-m", "mkdocs"]], ids=["own", "mk"]
)
def test_the_last_good_site_survives(checkout, command):
    def attempt(*flags, **options):
        return subprocess.Popen(
            [*command, "build", *flags], cwd=checkout, stderr=subprocess.PIPE, text=True, **options
        )

    def failure(process):
        log = process.communicate()[1]
        assert process.returncode != 0 and "Traceback" not in log
        assert contents(checkout / "site") == good
        return log

    assert attempt().wait() == 0
    good = contents(checkout / "site")
    write(checkout, {"docs/index.md": "# Mine\n\n42"})
    assert "docs/index.md:3: the bare number 42" in failure(attempt())

    write(checkout, {"docs/index.md": "# Newer"})
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (50_000, 50_000))
    assert "File too large" in failure(attempt(preexec_fn=no_room)).splitlines()[-1]

    write(checkout, {"docs/index.md": "```python\nopen('begun', 'w')\nwhile True: pass\n```"})
    process = attempt(preexec_fn=interruptible)
    while not (checkout / "begun").exists():
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    failure(process)


def test_a_warning_under_strict_leaves_the_old_site(checkout):
    build(checkout)
    good = contents(checkout / "site")
    with (checkout / "mkdocs.yml").open("a") as config:
        config.write("nav: [index.md, missing.md]\n")
    assert build(checkout, "--strict").code == 1
    assert contents(checkout / "site") == good


def test_pdf_replaces_only_its_own_unchanged_file(checkout):
    done = run(checkout, "pdf", "-o", "docs/index.md")
    assert done.returncode == 1 and "docs/index.md" in done.stderr
    assert (checkout / "docs/index.md").read_text() == "# Mine"
    assert run(checkout, "pdf").returncode == 0
    first = (checkout / "mine.pdf").read_bytes()
    write(checkout, {"docs/index.md": "# Newer"})
    assert run(checkout, "pdf").returncode == 0
    annotated = (checkout / "mine.pdf").read_bytes() + b"% my notes"
    assert not annotated.startswith(first)
    write(checkout, {"mine.pdf": annotated})
    assert run(checkout, "pdf").returncode == 1
    assert (checkout / "mine.pdf").read_bytes() == annotated


@pytest.mark.parametrize("flag", ["--no-livereload", "--clean"])
def test_every_kind_of_server_has_the_pdf(checkout, flag):
    with previewing(checkout, [*MKDOCS_SERVE, flag]) as server:
        assert server.get_bytes("mine.pdf").startswith(b"%PDF")


def test_pdf_writes_only_the_pdf(checkout):
    assert run(checkout, "pdf", "-o", "out.pdf").returncode == 0
    assert (checkout / "out.pdf").read_bytes().startswith(b"%PDF")
    assert not (checkout / "site").exists()


@pytest.mark.parametrize(
    "arguments", [["bild"], ["pdf", "-o", "no/such.pdf"], ["serve", "-p", "x"]]
)
def test_a_wrong_command_line(checkout, arguments):
    done = run(checkout, *arguments)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)


def test_serve_and_a_port_in_use(checkout):
    with previewing(checkout, [COMMAND, "serve", "--port", "{port}"]) as server:
        server.save({"docs/index.md": "# Served"}, expect="Served")
        second = run(checkout, "serve", "--port", server.url.split(":")[-1].strip("/"))
    assert second.returncode == 1
    assert "in use" in second.stderr
    assert "Traceback" not in second.stderr
