from tests.command import clean_environment, run_kozel


def test_serve_names_the_settings_that_are_missing_or_wrong_without_showing_them():
    done = run_kozel("serve", "bot", env=clean_environment(secret="hush"))
    assert done.returncode == 2
    assert "KOZEL_NATS_URL is not set" in done.stderr
    assert ("KOZEL_SECRET is wrong" in done.stderr, "hush" in done.stderr) == (True, False)
