"""The alerts about calls, Telegram and the lobby's timed work."""

from tests.monitoring.alert_cases.figures import Case, burst, series, steady


def call_sends(**outcomes):
    return [
        series("kozel_call_sends_total", values, "lobby-0", channel="push", outcome=outcome)
        for outcome, values in outcomes.items()
    ]


def telegram_polls(**outcomes):
    return [
        series("kozel_telegram_polls_total", values, "lobby-0", outcome=outcome)
        for outcome, values in outcomes.items()
    ]


CASES = [
    Case(
        "KozelTurnCallsMissed",
        "twenty are",
        [series("kozel_turn_calls_missed_total", burst(20), "lobby-0")],
        "Players are not being called back to their matches in time.",
    ),
    Case("KozelTurnCallsMissed", "one is", [series("kozel_turn_calls_missed_total", burst(1), "lobby-0")]),
    Case(
        "KozelCallsLost",
        "a provider refuses or is out of reach",
        call_sends(sent=steady(2), refused=steady(1), stale=steady(1), failed=steady(9)),
        "50% of the calls by push do not reach their players.",
        {"channel": "push"},
    ),
    Case("KozelCallsLost", "retries succeed", call_sends(sent=steady(9), stale=steady(1), failed=steady(9))),
    Case("KozelCallsLost", "a quiet site loses two", call_sends(sent=burst(1), stale=burst(2))),
    Case(
        "KozelRemindersLate",
        "a reminder fails",
        [series("kozel_reminders_total", burst(1), "lobby-0", outcome="failed")],
        "Booked tables open late or not at all, or reminders do not go out in time.",
    ),
    Case(
        "KozelRemindersLate",
        "all are on time",
        [series("kozel_reminders_total", steady(9), "lobby-0", outcome="on_time")],
    ),
    Case(
        "KozelLobbyWorkFailing",
        "a removed name cannot be erased",
        [series("kozel_lobby_failures_total", burst(1), "lobby-0", work="event")],
        "The lobby cannot finish its work on some event.",
        {"work": "event"},
    ),
    Case(
        "KozelLobbyWorkFailing",
        "nothing fails",
        [series("kozel_lobby_failures_total", steady(0), "lobby-0", work="event")],
    ),
    Case(
        "KozelTelegramTokenRefused",
        "the token has been revoked",
        telegram_polls(token_refused=burst(4)),
        "Telegram refuses the bot's token.",
    ),
    Case("KozelTelegramTokenRefused", "the site has no bot", telegram_polls(ok="0x60", token_refused="0x60")),
    Case(
        "KozelTelegramNotReceiving",
        "two sites share a bot",
        telegram_polls(ok=steady(2), conflict=steady(2)),
        "The Telegram bot's requests for updates keep ending in: conflict.",
        {"outcome": "conflict"},
    ),
    Case("KozelTelegramNotReceiving", "it fails for a moment", telegram_polls(ok=steady(2), failed=burst(5))),
]
