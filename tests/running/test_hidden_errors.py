"""One build of pages whose errors Python or IPython would let pass, and of some that are fine."""

import json

import pytest
from sites import build, make_site

FORK = "import multiprocessing as mp, os\nfork = mp.get_context('fork')\n"
SPAWN = "import multiprocessing as mp\nspawn = mp.get_context('spawn')\n"
THREADS = "from concurrent.futures import ThreadPoolExecutor\npool = ThreadPoolExecutor()\n"
TASK = "import asyncio\nasync def fail(): 1 / 0\nasync def main():\n"
NEXT_BLOCK = "\n```\n```python\n"

# The code starts on line 2.
BAD = {
    "child": (FORK + "p = fork.Process(target=lambda: 1 / 0)\np.start(); p.join()", 1, "ZeroDiv"),
    "quiet-child": (FORK + "fork.Process(target=os._exit, args=[3]).start()", 4, "exit code 3"),
    "program": (
        "import subprocess, sys\nsubprocess.run([sys.executable, '-c', '1 / 0']);",
        1,
        "a traceback was printed here, ending in `ZeroDivisionError",
    ),
    "task": (
        TASK + "    global kept\n    kept = asyncio.create_task(fail())\n"
        "    await asyncio.sleep(0)\nasyncio.run(main())",
        6,
        "failed unnoticed: ZeroDivisionError",
    ),
    "coroutine": (TASK + "    fail()\nasyncio.run(main())", 1, "never awaited"),
    "future": (THREADS + f"pool.submit(lambda: 1 / 0);{NEXT_BLOCK}x = 1", 4, "ZeroDivisionError"),
    "map": (THREADS + "results = pool.map(int, ['a'])", 4, "unnoticed: ValueError"),
    "async-result": (FORK + "pool = fork.Pool(1)\npool.apply_async(int, 'a');", 5, "ValueError"),
    "late-thread": (
        "import threading\nthreading.Timer(0.1, lambda: 1 / 0).start()",
        3,
        "ZeroDivisionError",
    ),
    "guard": (
        THREADS + '```\n```python exec="on"\nassert pool.submit(lambda: 1 / 0)',
        6,
        "ZeroDivisionError",
    ),
    "logged": (
        "import logging\ntry: 1 / 0\nexcept Exception: logging.exception('Oh')",
        1,
        "a traceback was printed",
    ),
    "folder": ("import os\nprint(os.getcwd())", 1, "a path on this computer"),
    "module": ("import numpy\nnumpy", 1, "a path on this computer"),
    "spawned-pool": (
        SPAWN + "def double(x): return 2 * x\nspawn.Pool(1).map(double, [1])",
        5,
        'cannot import "double" from a page; move it to a module',
    ),
    "spawned-executor": (
        SPAWN + "from concurrent.futures import ProcessPoolExecutor\n"
        "def one(): return 1\nProcessPoolExecutor(1, spawn).submit(one).result()",
        6,
        'cannot import "one"',
    ),
}
GOOD = {
    "taken-later": THREADS + f"job = pool.submit(lambda: 1 / 0){NEXT_BLOCK}job.exception()",
    "awaited": TASK + "    try: await asyncio.create_task(fail())\n"
    "    except ZeroDivisionError: pass\nasyncio.run(main())",
    "forked-pool": FORK + "def double(x): return 2 * x\n"
    "with fork.Pool(1) as pool: assert pool.map(double, [1]) == [2]",
    "spawned-helper": SPAWN + "from helper import double\n"
    "with spawn.Pool(1) as pool: assert pool.map(double, [1]) == [2]",
    "other-paths": "print('/usr/bin/env', 'docs/index.md', 'https://example.org/root/a')",
}
# A lab goes on after a false assert, so one kernel can show them all.
CELLS = {
    "word = 'hi'\n!echo {word}\nlines = !echo $word\nassert lines == ['hi']": None,
    "%%capture said\n!echo hi": None,
    "assert said.stdout == 'hi\\n'": None,
    "%%capture\nassert word == 'ho', 'captured'": "AssertionError: captured",
    "%run script.py": "AssertionError: scripted (raised at script.py:1)",
    "!no_such_program": "`no_such_program` ended with exit code 127",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    blocks = GOOD | {name: code for name, (code, _, _) in BAD.items()}
    files = {f"docs/{name}.md": f"```python\n{code}\n```\n" for name, code in blocks.items()}
    cells = [{"cell_type": "code", "source": source} for source in CELLS]
    files["docs/lab.ipynb"] = json.dumps({"cells": cells}, indent=1)
    files["helper.py"] = "def double(x): return 2 * x"
    files["script.py"] = "assert False, 'scripted'"
    return build(make_site(tmp_path_factory.mktemp("hidden"), files), "--quiet")


def faults_of(built, file):
    return [fault for fault in built.faults if fault.startswith(f"docs/{file}:")]


@pytest.mark.parametrize("name", BAD)
def test_a_hidden_error_is_a_fault(built, name):
    _, line, cause = BAD[name]
    (fault,) = faults_of(built, f"{name}.md")
    assert fault.startswith(f"docs/{name}.md:{line}: ")
    assert cause in fault


@pytest.mark.parametrize("name", GOOD)
def test_a_handled_error_is_none(built, name):
    assert built.faults
    assert not faults_of(built, f"{name}.md")


def test_magics_and_commands_hide_nothing(built):
    causes = [(number, cause) for number, cause in enumerate(CELLS.values(), 1) if cause]
    for fault, (number, cause) in zip(faults_of(built, "lab.ipynb"), causes, strict=True):
        assert f"cell {number}: " in fault
        assert cause in fault
