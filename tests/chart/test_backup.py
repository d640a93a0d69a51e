"""The chart's backup script, against a real PostgreSQL."""

import gzip
import os
import runpy
import signal
import subprocess
import time

import psycopg
import pytest

from kozel_cli.programs import find
from tests.chart.render import env_of, render
from tests.k8s.cluster import CHART
from tests.servers import create_database
from tests.waiting import wait_until

OLD = ["kozel-20200101T000000Z.sql.gz", "kozel-20200102T000000Z.sql.gz"]
TABLES = """CREATE SCHEMA lobby; CREATE SCHEMA rating;
    CREATE TABLE lobby.players AS SELECT 'Әлия' AS name, now() AS created_at;
    CREATE TABLE rating.matches AS SELECT 1 AS id"""


class Backups:
    def __init__(self, url, folder):
        self.url, self.folder = url, folder
        given = env_of(render("--set", "backup.keep=2")["StatefulSet"]["backup"])
        self.environment = {name: value for name, value in given.items() if isinstance(value, str)} | {
            # As from a file.
            "KOZEL_POSTGRES_URL": f"{url}\r\n",
            "BACKUP_FOLDER": str(folder),
            "PATH": f"{find('postgres').parent}{os.pathsep}{os.environ['PATH']}",
        }
        self.command = ["bash", CHART / "files/backup.sh"]

    def run(self, *args):
        return subprocess.run([*self.command, *args], env=self.environment, capture_output=True, text=True)

    def files(self):
        return sorted(file.name for file in self.folder.iterdir() if file.name != ".lock")

    def sql(self, statements):
        with psycopg.connect(self.url, autocommit=True, client_encoding="utf8") as connection:
            cursor = connection.execute(statements)
            return cursor.fetchall() if cursor.description else None


@pytest.fixture
def backups(postgres, tmp_path):
    backups = Backups(create_database(postgres), tmp_path)
    backups.sql(TABLES)
    for name in OLD:
        (tmp_path / name).write_bytes(b"")
        os.utime(tmp_path / name, (1000, 1000))
    return backups


def newest(folder):
    return runpy.run_path(str(CHART / "files/backup_metrics.py"))["newest"](folder)


def test_a_backup_pushes_out_the_oldest_and_comes_back_in_place_of_what_is_there(backups):
    name = backups.run("now").stdout.strip()
    assert backups.files() == backups.run("list").stdout.split() == [OLD[1], name]
    backups.sql("DELETE FROM lobby.players; DROP SCHEMA rating CASCADE")
    assert backups.run("restore", name).returncode == 0
    assert backups.sql("SELECT name, id FROM lobby.players, rating.matches") == [("Әлия", 1)]


def test_dumps_from_after_a_loss_push_out_none_from_before_it(backups):
    def back_up_in(year):
        name = f"kozel-{year}0101T000000Z.sql.gz"
        (backups.folder / backups.run("now").stdout.strip()).rename(backups.folder / name)
        return name

    backups.environment["BACKUP_KEEP"] = "1"
    good = back_up_in(2021)
    backups.sql("DELETE FROM lobby.players")
    empty = back_up_in(2022)
    assert backups.files() == [good, empty]
    backups.sql("INSERT INTO lobby.players VALUES ('Guest', now())")
    anew = back_up_in(2023)
    assert backups.files() == [good, anew]
    backups.run("restore", good)
    restored = back_up_in(2024)
    assert backups.files() == [anew, restored]


def test_a_failed_or_half_written_backup_never_counts_or_pushes_one_out(backups):
    backups.sql("DROP SCHEMA rating CASCADE")
    (backups.folder / ".partial").write_bytes(b"left by a killed pod")
    assert newest(backups.folder) == 1000
    assert (backups.run("now").returncode, backups.files()) == (1, OLD)


@pytest.mark.parametrize(("own", "expected"), [("", "fast"), ("cheap", "cheap")])
def test_backups_take_the_databases_storage_class_since_a_cluster_may_have_no_default(own, expected):
    backup = render("--set", f"postgres.storageClass=fast,backup.storageClass={own}")["StatefulSet"]["backup"]
    assert backup["spec"]["volumeClaimTemplates"][0]["spec"]["storageClassName"] == expected


def test_with_no_backup_ever_the_time_is_zero(tmp_path):
    assert newest(tmp_path) == 0


def test_a_file_that_is_cut_short_or_fails_changes_nothing(backups):
    whole = (backups.folder / backups.run("now").stdout.strip()).read_bytes()
    text = gzip.decompress(whole)
    backups.sql("UPDATE rating.matches SET id = 2")
    for bad in (whole[:-4], gzip.compress(text[: text.index(b"COPY")]), gzip.compress(b"SELECT 1/0;" + text)):
        (backups.folder / "bad.gz").write_bytes(bad)
        assert backups.run("restore", "bad.gz").returncode != 0
        assert backups.sql("SELECT * FROM rating.matches") == [(2,)]


def test_the_schedule_makes_a_backup_that_is_overdue(backups):
    began = time.time() - 1
    command = [*backups.command, "schedule"]
    with subprocess.Popen(command, env=backups.environment, start_new_session=True) as process:
        try:
            wait_until(lambda: OLD[0] not in backups.files(), "a backup")
        finally:
            os.killpg(process.pid, signal.SIGTERM)
    assert newest(backups.folder) > began


@pytest.mark.parametrize(
    ("values", "is_on"),
    [
        ("backup.enabled=auto", True),
        ("backup.enabled=false", False),
        ("postgres.external.existingSecret=db", False),
        ("postgres.external.existingSecret=db,backup.enabled=true", True),
    ],
)
def test_backups_and_their_alert_are_on_for_the_charts_own_database_or_when_asked_for(values, is_on):
    rendered = render("--set", f"{values},monitoring.alerts.enabled=true")
    assert ("backup" in rendered["StatefulSet"]) == is_on
    assert ("KozelBackupTooOld" in str(rendered["PrometheusRule"])) == is_on


def test_the_docs_command_gives_the_database_a_new_password(backups):
    page = (CHART.parents[2] / "docs/kubernetes.md").read_text()
    [command] = (line for line in page.splitlines() if "ALTER ROLE" in line)
    role = backups.url.rpartition("/")[2]
    backups.sql(f"CREATE ROLE {role} LOGIN PASSWORD 'old'")
    script = 'kubectl() { psql --dbname "$KOZEL_POSTGRES_URL"; }\n' + command.replace(
        "ROLE kozel", f"ROLE {role}"
    )
    given = {"PASSWORD": "n'ew", "KOZEL_POSTGRES_URL": backups.url}
    subprocess.run(["sh", "-ec", script], env=backups.environment | given, check=True)
    psycopg.connect(backups.url, user=role, password="n'ew").close()
