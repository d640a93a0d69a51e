import subprocess

from tests.stack import KOZEL, clean_environment


def test_serve_names_the_settings_that_are_missing_or_wrong_without_showing_them():
    done = subprocess.run(
        [*KOZEL, "serve", "bot"],
        capture_output=True,
        text=True,
        env=clean_environment(secret="hush"),
        check=False,
    )
    assert done.returncode == 2
    assert "KOZEL_NATS_URL is not set" in done.stderr
    assert ("KOZEL_SECRET is wrong" in done.stderr, "hush" in done.stderr) == (True, False)
