"""The trial `faults`: today's chart is scaled, and loses pods and PostgreSQL, under play."""

import json

from tests.k8s import checks
from tests.k8s.cluster import image_values, is_ready
from tests.k8s.players import playing
from tests.k8s.traefik import ingress_values, start_traefik


def trial(release, options, step):
    step(start_traefik, options.traefik_image)
    step(install, options.image)
    with playing(release, options.image, options.tables) as figures:
        step(scale_table)
        for component in ("table", "gateway", "redis"):
            step(force_delete, component)
        step(reconnect_without_postgres)
    step(checks.check_archive, figures["matches"])


def install(release, image):
    release.install(*image_values(image), *ingress_values(release))


def scale_table(release):
    for replicas in (3, 1):
        release.upgrade("--set", f"table.replicas={replicas}")
        assert len(release.pods("table")) == replicas
    assert len(json.loads(release.admin("tables", "--json"))) > 0


def force_delete(release, component):
    release.force_delete(next(iter(release.pods(component))))
    release.settle()
    checks.wait_for_moves(release)


def reconnect_without_postgres(release):
    """Every gateway is replaced, so every player who is seated afterwards has reconnected."""
    release.kubectl("scale", "statefulset", "kozel-postgres", "--replicas=0")
    release.wait_until(lambda: not release.pods("postgres"), "PostgreSQL to stop")
    release.force_delete(*release.pods("gateway"))
    release.wait_until(lambda: release.total("gateway", "kozel_seated_sockets") >= 4, "players to reconnect")
    checks.wait_for_moves(release)
    assert not release.pods("postgres")
    release.wait_until(
        lambda: not any(map(is_ready, release.pods("lobby").values())), "the lobby to be unready"
    )
    release.kubectl("scale", "statefulset", "kozel-postgres", "--replicas=1")
    release.settle()
