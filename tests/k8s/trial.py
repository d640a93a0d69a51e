"""The steps of `make test-k8s`, with matches in play all through them."""

import json
import re
from tempfile import TemporaryDirectory

from tests.k8s.cluster import CHART, SECONDS, SERVICES, is_ready, run
from tests.k8s.next_build import MARK


def image_values(image):
    repository, _, tag = image.rpartition(":")
    return "--set-string", f"image.repository={repository},image.tag={tag}"


def runs(release, image):
    return {
        pod["spec"]["containers"][0]["image"]
        for service in SERVICES
        for pod in release.pods(service).values()
    } == {image}


def uids(release, *components):
    return {pod["metadata"]["uid"] for component in components for pod in release.pods(component).values()}


def secret(release):
    return release.kubectl("get", "secret", "kozel", "-o", "jsonpath={.data}")


def has_next_field(release):
    script = f"""for _, log in ipairs(redis.call('KEYS', 'kozel:log:*')) do
        if string.find(redis.call('LINDEX', log, -1), '{MARK}') then return 1 end end return 0"""
    shell = 'REDISCLI_AUTH=$PASSWORD redis-cli EVAL "$0" 0'
    return release.kubectl("exec", "kozel-redis-0", "--", "sh", "-c", shell, script).strip() == "1"


def install(release, image, values):
    release.helm(
        "install", "kozel", str(CHART), *image_values(image), *values, "--wait", f"--timeout={SECONDS}s"
    )
    release.settle()


def helm_test(release):
    output = release.helm("test", "kozel", "--logs", f"--timeout={SECONDS}s")
    assert '"matches": 1,' in output, output


def upgrade(release, next_image):
    before = secret(release), uids(release, "redis", "nats", "postgres")
    release.upgrade(*image_values(next_image))
    assert runs(release, next_image)
    assert (secret(release), uids(release, "redis", "nats", "postgres")) == before
    assert release.sql("SELECT * FROM lobby.alembic_version, rating.alembic_version") == "next|next"
    assert has_next_field(release)


def scale_table(release):
    for replicas in (3, 1):
        release.upgrade("--set", f"table.replicas={replicas}")
        assert len(release.pods("table")) == replicas
    assert len(json.loads(release.admin("tables", "--json"))) > 0


def force_delete(release, component):
    release.force_delete(next(iter(release.pods(component))))
    release.settle()
    wait_for_moves(release)


def reconnect_without_postgres(release):
    """Every gateway is replaced, so every player who is seated afterwards has reconnected."""
    release.kubectl("scale", "statefulset", "kozel-postgres", "--replicas=0")
    release.wait_until(lambda: not release.pods("postgres"), "PostgreSQL to stop")
    release.force_delete(*release.pods("gateway"))
    release.wait_until(lambda: release.total("gateway", "kozel_seated_sockets") >= 4, "players to reconnect")
    wait_for_moves(release)
    assert not release.pods("postgres")
    release.wait_until(lambda: not any(map(is_ready, release.pods("lobby").values())), "the lobby to own up")
    release.kubectl("scale", "statefulset", "kozel-postgres", "--replicas=1")
    release.settle()


def roll_back(release, image):
    release.helm("rollback", "kozel", "1", "--wait", f"--timeout={SECONDS}s")
    release.settle()
    assert runs(release, image)


def wait_for_moves(release):
    before = release.total("table", "kozel_moves_total")
    release.wait_until(
        lambda: release.total("table", "kozel_moves_total") > before + 20, "the tables to move"
    )


def check_no_restarts(release):
    restarted = [
        name for name, pod in release.pods().items() if pod["status"]["containerStatuses"][0]["restartCount"]
    ]
    assert not restarted, f"restarted: {restarted}"


def check_archive(release, matches):
    assert int(release.sql("SELECT count(*) FROM rating.matches")) == matches
    assert json.loads(release.admin("tables", "--json")) == []


def restore_a_backup(release):
    """Loses the volume, and restores it by the commands in the docs."""
    page = (CHART.parents[2] / "docs/kubernetes.md").read_text()
    back_up, restore = re.findall(r"```sh\n(.*?)```", page.partition("## Backup and restore")[2], re.DOTALL)[
        :2
    ]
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
    helm_test(release)
