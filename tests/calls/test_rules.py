"""The pure logic of calls and of Web Push."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from cryptography.exceptions import InvalidSignature, InvalidTag

from kozel.v1.call_pb2 import CALL_KIND_CLUB, CALL_KIND_MY_TURN
from kozel_lobby.calls.call import Text
from kozel_lobby.calls.channel import Failed, Gone, Limited, Message, Refused, Sent
from kozel_lobby.calls.delivery import pause_after
from kozel_lobby.calls.outbox import MAX_BODY, MAX_TITLE
from kozel_lobby.calls.preferences import Preferences
from kozel_lobby.push import protocol
from kozel_lobby.push.endpoints import AllowedHosts
from kozel_lobby.push.keys import SigningKey
from kozel_lobby.push.subscription import Subscription
from kozel_lobby.settings import Settings
from kozel_lobby.time_zones import is_time_zone
from tests.calls.browser_keys import BrowserKeys, checked_claims, from_base64

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
MESSAGE = Message("id", "target", b"", None, "kk", CALL_KIND_CLUB, "table:abc", "Т", "Б", "/t/abc", 119.5)
KNOWN_HOSTS = AllowedHosts(Settings.model_fields["push_hosts"].default)


def test_the_stand_in_opens_the_example_of_rfc_8291():
    private, auth = map(
        from_base64, ("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94", "BTBZMqHH6r4Tts7J_aSIgg")
    )
    body = from_base64(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8w"
        "EqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert BrowserKeys(private, auth).decrypt(body) == b"When I grow up, I want to be a watermelon"
    with pytest.raises(InvalidTag):
        BrowserKeys(private).decrypt(body)


def test_the_stand_in_takes_our_signature_and_no_other():
    ours, other = SigningKey(b"\1" * 32), SigningKey(b"\2" * 32)
    header, forged = (key.authorization("https://push.test", "https://kozel.test") for key in (ours, other))
    assert checked_claims(header, ours.public, "https://push.test")["sub"] == "https://kozel.test"
    with pytest.raises(InvalidSignature):
        checked_claims(f"{forged.split(',')[0]},{header.split(',')[1]}", ours.public, "https://push.test")


def test_the_longest_call_fits_a_push():
    keys, longest = BrowserKeys(), replace(MESSAGE, title="😀" * MAX_TITLE, body="😀" * MAX_BODY)
    body = protocol.encrypted(protocol.payload_of(longest), Subscription(keys.p256dh, keys.auth, b"", ""))
    assert len(body) <= 4096
    assert json.loads(keys.decrypt(body))["body"].endswith("😀…")


def test_a_push_service_cannot_tell_that_two_browsers_have_one_topic():
    one, other = (Subscription(b"", auth * 16, b"", "") for auth in (b"1", b"2"))
    headers = protocol.headers_of(MESSAGE, one)
    assert (headers["TTL"], headers["Urgency"]) == ("119", "high")
    later = protocol.headers_of(replace(MESSAGE, seconds_left=7200), one)
    assert (later["Topic"], later["Urgency"]) == (headers["Topic"], "normal")
    assert protocol.headers_of(MESSAGE, other)["Topic"] != headers["Topic"]


@pytest.mark.parametrize(
    ("status", "retry_after", "outcome"),
    [
        (201, None, Sent()),
        (404, None, Gone()),
        (410, None, Gone()),
        (429, "30", Limited(30)),
        (429, "Thu, 01 Jan 2026 12:01:00 GMT", Limited(60)),
        (429, "Wed, 31 Dec 2025 12:00:00 GMT", Limited(1)),
        (429, "soon", Limited(10)),
        (429, None, Limited(10)),
        (503, "5", Limited(5)),
        (503, None, Failed("HTTP 503")),
        (413, None, Refused("HTTP 413")),
        (403, None, Refused("HTTP 403")),
        (307, None, Refused("HTTP 307")),
    ],
)
def test_what_an_answer_means(status, retry_after, outcome):
    assert protocol.outcome_of(status, retry_after, NOON) == outcome


def test_pauses_grow_and_are_bounded():
    assert [pause_after(Failed(""), failures) for failures in (0, 1, 5, 6, 10_000)] == [1, 2, 32, 60, 60]
    assert [pause_after(each, 9) for each in (Limited(float("inf")), Sent(3), Refused(""))] == [3600, 3, 0]


@pytest.mark.parametrize(
    ("endpoint", "provider"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", "fcm.googleapis.com"),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", "*.push.services.mozilla.com"),
        ("https://web.push.apple.com/a", "*.push.apple.com"),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", "*.notify.windows.com"),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:8443/a", None),
        ("https://fcm.googleapis.com.example.test/a", None),
        ("https://fcm.googleapis.com@example.test/a", None),
        ("https://example.test/.push.apple.com/a", None),
        ("https://example.test#.push.apple.com/a", None),
        ("https://example.test\\.push.apple.com/a", None),
        ("https://xpush.apple.com/a", None),
        ("https://127.0.0.1/a", None),
        ("https://fcm.googleapis.com/a\n", None),
        ("https://fcm.googleapis.com/" + "a" * 2000, None),
    ],
    ids=lambda value: str(value)[:50],
)
def test_only_the_known_push_services_are_allowed(endpoint, provider):
    service = KNOWN_HOSTS.service_of(endpoint)
    assert (service and service.provider) == provider


def test_quiet_hours_are_the_players_own_and_may_pass_midnight():
    def quiet_hours(**chosen):
        return [hour for hour in range(24) if Preferences(**chosen).is_quiet(NOON.replace(hour=hour))]

    assert quiet_hours() == [0, 1, 2, 18, 19, 20, 21, 22, 23]
    assert quiet_hours(time_zone="Europe/Berlin", quiet_from=13, quiet_until=15) == [12, 13]
    assert quiet_hours(quiet_from=5, quiet_until=5) == []


def test_a_call_that_was_asked_for_is_stopped_only_by_its_kind_being_off():
    night, preferences = NOON.replace(hour=20), Preferences(kinds_off=(CALL_KIND_CLUB,))
    assert preferences.allow(CALL_KIND_MY_TURN, asked_for=True, counted=99, now=night)
    assert not preferences.allow(CALL_KIND_MY_TURN, asked_for=False, counted=0, now=night)
    assert not preferences.allow(CALL_KIND_CLUB, asked_for=True, counted=0, now=NOON)


def test_a_time_zone_is_a_name_and_never_a_path():
    names = ["Asia/Aqtobe", "UTC", "Etc/GMT-5", "Asia", "Asia/Nowhere", "../UTC", "zone.tab", "", "A\0"]
    assert [name for name in names if is_time_zone(name)] == names[:3]


def test_a_name_in_a_text_stays_text():
    text = Text("{who} {what}", "{what} {who}", "{who}: {what}")
    filled = text.format(who="{what.__class__}", what=Text("қ", "р", "e"))
    assert filled == ("{what.__class__} қ", "р {what.__class__}", "{what.__class__}: e")
