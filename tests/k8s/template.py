"""The trial `template`: the chart is rendered with no cluster and applied, again and again, as by Argo CD."""

import yaml

from tests.k8s import checks
from tests.k8s.cluster import CHART, SECONDS, image_values


def trial(release, options, step):
    step(sync, options.image)
    passwords, manifests = checks.passwords(release), render(release, options.image)
    step(sync, options.image)
    assert render(release, options.image) == manifests
    assert checks.passwords(release) == passwords
    step(play_a_match, options.image)


def render(release, image, *args):
    return release.helm("template", "kozel", str(CHART), *release.values, *image_values(image), *args)


def sync(release, image):
    manifests = render(release, image, "--skip-tests")
    # Hooks run anew at each sync.
    release.kubectl("delete", "jobs", "--all")
    release.kubectl("apply", "-f", "-", input=manifests)
    release.kubectl("wait", "jobs", "--all", "--for=condition=Complete", f"--timeout={SECONDS}s")
    release.settle()


def play_a_match(release, image):
    release.create(*yaml.safe_load_all(render(release, image, "--show-only=templates/tests/play.yaml")))
    release.wait_until(
        lambda: release.get("pod", "kozel-test")["status"]["phase"] in ("Succeeded", "Failed"), "the match"
    )
    output = release.kubectl("logs", "kozel-test")
    assert release.get("pod", "kozel-test")["status"]["phase"] == "Succeeded", output
    checks.check_archive(release, 1)
