"""Makes the sample of a release's data folder: `python -m tests.released.folder.make COMMIT`.

That commit's own `kozel up` and client fill the folder. The sample has its files as they were left, except
that PostgreSQL's are replaced by a pg_dump, because a cluster opens only with the major version that made it.
fill.py uses that commit's test modules too, so to make an old sample again, run this as of the commit that
added it. Needs git and pg_dump; the test that reads the sample needs neither.
"""

import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
KEPT = ("data/secrets.json", "data/redis", "data/nats", "postgres.sql", "known.json")


def make(commit: str) -> Path:
    sample = HERE / f"{commit}.tar.xz"
    with tempfile.TemporaryDirectory() as release, tempfile.TemporaryDirectory() as work:
        source = subprocess.run(["git", "archive", commit], check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", release], input=source, check=True)
        root = Path(release)
        packages = [root, root / "cli", *root.glob("libs/*"), *root.glob("services/*")]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, packages))}
        subprocess.run(
            [sys.executable, HERE.absolute() / "fill.py", work], env=environment, cwd=root, check=True
        )
        with tarfile.open(sample, "w:xz") as archive:
            for name in KEPT:
                archive.add(Path(work, name), name)
    return sample


if __name__ == "__main__":
    print(make(sys.argv[1]))
