"""The alerts about matches in play, and their results."""

from tests.monitoring.alert_cases.figures import (
    OPEN_TABLE,
    Case,
    burst,
    calls,
    series,
    steady,
    timings,
    waiting,
)

CHECK_SEAT = "/kozel.internal.v1.TableService/CheckSeat"
TABLE_FAILED = "A table's logic has raised, or its log cannot be read."


def moves(**counts):
    return timings("kozel_move_latency_seconds", "0.25", pod="gateway-0", **counts)


def movers(**counts):
    return [series("kozel_moves_total", steady(count), by=by) for by, count in counts.items()]


def failures(values):
    return [series("kozel_table_failures_total", values)]


CASES = [
    Case("KozelTablesFailing", "one table fails once", failures(burst(1)), TABLE_FAILED),
    Case("KozelTablesFailing", "it fails before the first scrape", failures("_x15 1x40"), TABLE_FAILED),
    Case("KozelTablesFailing", "a new replica has no failures", failures("_x15 0x40")),
    Case("KozelTablesFailing", "the failure is long past", failures(burst(1)), minute=40),
    Case("KozelTablesFailing", "scrapes were missed", failures("1x10 _x20 1x30"), minute=40),
    *(
        Case(
            "KozelTablesChangingHands",
            f"there are {counter} every few minutes",
            [series(f"kozel_table_{counter}_total", " ".join(f"{lapse * 50}x6" for lapse in range(9)))],
            "Tables have kept moving between replicas, or leases breaking, for half an hour.",
            minute=45,
        )
        for counter in ("takeovers", "lease_breaks")
    ),
    Case(
        "KozelTablesChangingHands",
        "an upgrade takes ten minutes",
        [series("kozel_table_takeovers_total", "0x25 0+50x10 500x30")],
        minute=44,
    ),
    Case(
        "KozelResultsPilingUp",
        "nobody confirms them",
        waiting(steady(5)),
        "100 finished matches are waiting for rating or lobby.",
    ),
    Case("KozelResultsPilingUp", "two replicas report the same few", waiting("15x60")),
    Case("KozelResultsPilingUp", "a consumer has just gone", waiting(burst(100))),
    Case(
        "KozelResultsFailing",
        "the disk is full",
        [series("kozel_result_failures_total", steady(60), step="publish")],
        'Finished matches are not being archived, as the step "publish" fails.',
        {"step": "publish"},
    ),
    Case(
        "KozelResultsFailing",
        "NATS elects a leader",
        [series("kozel_result_failures_total", burst(9), step="publish")],
    ),
    Case(
        "KozelMovesSlow",
        "two in a hundred are slow",
        moves(within=980, beyond=20),
        "More than one move in a hundred takes over 250 ms.",
    ),
    Case("KozelMovesSlow", "one in two hundred is slow", moves(within=995, beyond=5)),
    Case("KozelMovesSlow", "nobody plays", moves(within=0, beyond=0)),
    Case(
        "KozelBotsNotAnswering",
        "half their turns are lost, among many players",
        movers(player=9000, bot=10, fallback=10),
        "Tables make 50% of the bots' moves for them.",
    ),
    Case("KozelBotsNotAnswering", "a few turns are lost", movers(bot=99, fallback=1)),
    Case("KozelBotsNotAnswering", "no bot plays", movers(player=100, timeout=50, bot=0, fallback=0)),
    Case(
        "KozelSiteFull",
        "seats are refused for want of room",
        calls(CHECK_SEAT, resource_exhausted=burst(3)),
        "Players are turned away, as the site has all the tables it may.",
    ),
    Case("KozelSiteFull", "a player has too many tables", calls(OPEN_TABLE, resource_exhausted=steady(9))),
    Case("KozelSiteFull", "the site is in maintenance", calls(CHECK_SEAT, failed_precondition=steady(9))),
]
