"""The chart's backups, and the commands that the docs give for them."""

import re
from tempfile import TemporaryDirectory

from tests.k8s import checks
from tests.k8s.cluster import ROOT, SECONDS, run


def wait_for_a_scheduled_backup(release):
    listing = ("exec", "kozel-backup-0", "--", "/scripts/backup", "list")
    release.wait_until(lambda: ".sql.gz" in release.kubectl(*listing), "the first backup")


def restore_a_backup(release):
    """Loses PostgreSQL's volume, and restores it by the commands in the docs."""
    section = (ROOT / "docs/kubernetes.md").read_text().partition("## Backup and restore")[2]
    back_up, restore = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)[:2]
    counts = "SELECT (SELECT count(*) FROM rating.matches), (SELECT count(*) FROM lobby.sessions)"
    before = release.sql(counts)
    with TemporaryDirectory() as folder:
        here = f'cd {folder}; kubectl() {{ command kubectl --namespace {release.namespace} "$@"; }}\n'
        run("sh", "-ec", here + back_up)
        release.kubectl("delete", "pvc", "data-kozel-postgres-0", "--wait=false")
        release.kubectl("delete", "pod", "kozel-postgres-0")
        release.kubectl("rollout", "status", "statefulset/kozel-postgres", f"--timeout={SECONDS}s")
        assert release.sql("SELECT to_regclass('rating.matches')") == ""
        run("sh", "-ec", here + restore)
    release.settle()
    assert release.sql(counts) == before
    checks.helm_test(release)
