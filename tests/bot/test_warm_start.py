"""An image's compiled search, and a replica that is ready only when warm."""

import json
import os
import subprocess
import sys

PROGRAM = """
import json, sys
from kozel_bot.search.compiling import entry_point, seal_portable_cache

@entry_point
def double(number):
    return 2 * number

results = [double(json.loads(argument)) for argument in sys.argv[1:]]
seal_portable_cache()
_, cpu, features = double.targetctx.codegen().magic_tuple()
print(json.dumps([results, len(double.stats.cache_hits), cpu, features]))
"""


def test_a_sealed_folder_suits_any_cpu_and_is_only_read_even_when_it_lacks_something(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    environment = os.environ | {"KOZEL_COMPILED_SEARCH": str(tmp_path / "search")}

    def run(*arguments):
        command = [sys.executable, tmp_path / "program.py", *arguments]
        return json.loads(subprocess.check_output(command, env=environment))

    def changes():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "search").rglob("*")}

    run("1")
    # An image's layers do not keep a file's time exactly.
    os.utime(tmp_path / "program.py", (0, 0))
    before = changes()
    results, loaded, cpu, features = run("2", "0.25")
    assert (results, loaded, changes()) == ([4, 0.5], 1, before)
    assert (cpu in ("x86-64-v2", "generic"), features) == (True, "")


def test_another_install_of_the_same_code_compiles_nothing(tmp_path):
    environment, loaded = os.environ | {"KOZEL_CACHE_DIR": str(tmp_path / "cache")}, []
    for install in ("one", "other"):
        (program := tmp_path / install / "search" / "program.py").parent.mkdir(parents=True)
        program.write_text(PROGRAM)
        loaded.append(json.loads(subprocess.check_output([sys.executable, program, "1"], env=environment))[1])
    assert loaded == [0, 1]
