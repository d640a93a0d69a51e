"""Benchmarks, fuzzers and trials are run by hand, so a rename could break one unnoticed."""

import ast
import pkgutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OURS = ("kozel", "bench", "tests")


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(OURS):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", ["bench", "scripts", "tests/fuzz", "tests/k8s", "tests/released/folder"])
def test_all_that_a_script_imports_from_the_project_exists(folder):
    paths = [path for path in (ROOT / folder).rglob("*.py") if "node_modules" not in path.parts]
    # It imports from an earlier release.
    paths = [path for path in paths if path.name != "released_bot_server.py"]
    # It needs atheris, which only `make fuzz` installs.
    names = {name for path in paths for name in imported_names(path)} - {"tests.fuzz.running.fuzz"}
    assert names
    for name in names:
        pkgutil.resolve_name(name)
