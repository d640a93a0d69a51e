"""The trial `upgrade`: from the released chart and image to today's, back, and on again, all under play."""

from tempfile import TemporaryDirectory

from tests.k8s import checks
from tests.k8s.cluster import ROOT, WAIT, image_values, run
from tests.k8s.players import playing
from tests.k8s.traefik import ingress_values, start_traefik


def trial(release, options, step):
    step(start_traefik, options.traefik_image)
    step(install_the_release, options.released, options.released_image)
    kept = checks.passwords(release), checks.store_pods(release)
    # The released client, since that is what players have when an upgrade comes.
    with playing(release, options.released_image, options.tables) as figures:
        step(checks.wait_for_a_result)
        for change, image in (
            (upgrade, options.image),
            (roll_back, options.released_image),
            (upgrade, options.image),
        ):
            step(change, image)
            assert (checks.passwords(release), checks.store_pods(release)) == kept
            step(checks.wait_for_a_result)
    step(checks.check_archive, figures["matches"])


def install_the_release(release, commit, image):
    with TemporaryDirectory() as folder:
        run("git", "-C", str(ROOT), "archive", f"--output={folder}/chart.tgz", commit, "deploy/helm/kozel")
        run("tar", "-xf", f"{folder}/chart.tgz", "-C", folder)
        release.install(*image_values(image), *ingress_values(release), chart=f"{folder}/deploy/helm/kozel")
    checks.check_image(release, image)


def upgrade(release, image):
    release.upgrade(*image_values(image))
    checks.check_image(release, image)
    for schema in ("lobby", "rating"):
        newest = max((ROOT / f"services/{schema}/kozel_{schema}/migrations").glob("0*.py"))
        assert release.sql(f"SELECT * FROM {schema}.alembic_version") == newest.name.partition("_")[0]


def roll_back(release, image):
    release.helm("rollback", "kozel", *WAIT)
    release.settle()
    checks.check_image(release, image)
