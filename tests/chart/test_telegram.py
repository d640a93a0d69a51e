import base64

from tests.chart.render import IMAGE, env_of, helm, render
from tests.k8s.cluster import CHART

INGRESS = "ingress.enabled=true,ingress.host=kozel.test,ingress.tlsSecret=tls,gateway.trustedProxies={::1}"


def test_only_the_lobby_gets_the_token_from_a_secret_and_restarts_when_it_changes():
    plain, with_bot = render("--set", INGRESS), render("--set", f"telegram.token=1:hush,{INGRESS}")
    assert "TELEGRAM" not in str(plain["Deployment"])
    assert "1:hush" not in str(with_bot)
    assert base64.b64decode(with_bot["Secret"]["telegram"]["data"]["token"]) == b"1:hush"
    assert [name for name, one in with_bot["Deployment"].items() if one != plain["Deployment"][name]] == [
        "lobby"
    ]
    lobby = with_bot["Deployment"]["lobby"]
    assert env_of(lobby)["KOZEL_TELEGRAM_TOKEN"] == {
        "secretKeyRef": {"name": "kozel-telegram", "key": "token"}
    }
    assert env_of(lobby)["KOZEL_PUBLIC_ORIGIN"] == "https://kozel.test"
    assert "checksum/telegram" in lobby["spec"]["template"]["metadata"]["annotations"]


def test_a_secret_and_an_address_of_ones_own_are_used():
    rendered = render("--set", "telegram.existingSecret=mine,env.KOZEL_PUBLIC_ORIGIN=http://10.0.0.5")
    env = env_of(rendered["Deployment"]["lobby"])
    assert env["KOZEL_TELEGRAM_TOKEN"] == {"secretKeyRef": {"name": "mine", "key": "token"}}
    assert (env["KOZEL_PUBLIC_ORIGIN"], "telegram" in rendered.get("Secret", ())) == (
        "http://10.0.0.5",
        False,
    )


def test_a_bot_with_no_address_is_refused():
    assert (
        "need the site's address"
        in helm("template", str(CHART), *IMAGE, "--set", "telegram.token=1:a").stderr
    )
