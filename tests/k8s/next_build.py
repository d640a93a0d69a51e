"""Writes the build context of a throwaway next release: one more migration, and one more stored field.

python -m tests.k8s.next_build FOLDER
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
MARK = "from the next release"

DOCKERFILE = """\
ARG BASE
FROM ${BASE}
USER 0
COPY changes /tmp/changes
RUN cp -r /tmp/changes/. /opt/kozel/lib/python3*/site-packages/
USER 10001:10001
"""
MIGRATION = """\
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{head}"


def upgrade():
    op.add_column("{table}", sa.Column("from_the_next_release", sa.Text), schema="{schema}")
"""


def replaced(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1, f"{path} no longer has {old!r} once"
    return text.replace(old, new)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def main(folder):
    shutil.rmtree(folder / "changes", ignore_errors=True)
    write(folder / "Dockerfile", DOCKERFILE)
    for schema, table in (("lobby", "tables"), ("rating", "matches")):
        head = max((ROOT / f"services/{schema}/kozel_{schema}/migrations").glob("0*.py")).name.split("_")[0]
        write(
            folder / f"changes/kozel_{schema}/migrations/next.py",
            MIGRATION.format(head=head, table=table, schema=schema),
        )

    log = "kozel/internal/v1/table_log.proto"
    with TemporaryDirectory() as protos:
        write(
            Path(protos, log),
            replaced(ROOT / "protos" / log, "message Moved {", "message Moved {\n  string note = 1000;"),
        )
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{protos}", f"-I{ROOT / 'protos'}"]
        subprocess.run([*protoc, f"--python_out={folder / 'changes'}", log], check=True)
    commands = "kozel_table/play/commands.py"
    write(
        folder / "changes" / commands,
        replaced(ROOT / "services/table" / commands, "=Moved(", f"=Moved(note={MARK!r}, "),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
