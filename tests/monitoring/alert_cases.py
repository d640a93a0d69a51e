"""What each alert says, or does not, of a site's figures. In promtool's notation, with a sample a minute."""

from typing import NamedTuple

from tests.monitoring.chart import NAMESPACE

SERVICES = ("gateway", "lobby", "table", "rating", "bot")
COMPONENT = "app_kubernetes_io_component"
LOCATE = "/kozel.internal.v1.TableService/Locate"
CHECK_SEAT = "/kozel.internal.v1.TableService/CheckSeat"
OPEN_TABLE = "/kozel.v1.LobbyService/OpenTable"


class Case(NamedTuple):
    alert: str
    when: str
    figures: list[dict[str, str]]
    summary: str = ""
    """Empty if it must not fire."""
    labels: dict[str, str] | None = None
    minute: int = 20


def series(metric, values, pod="table-0", **labels):
    target = {"namespace": NAMESPACE, "pod": pod, COMPONENT: pod.split("-")[0]}
    labels = target | {"app_kubernetes_io_name": "kozel"} | labels
    inside = ", ".join(f'{label}="{value}"' for label, value in labels.items())
    return {"series": f"{metric}{{{inside}}}", "values": values}


def steady(a_minute):
    return f"0+{a_minute}x60"


def burst(size):
    """All at once, three minutes before most cases look."""
    return f"0x16 {size}x40"


def call_sends(**outcomes):
    return [
        series("kozel_call_sends_total", values, "lobby-0", channel="push", outcome=outcome)
        for outcome, values in outcomes.items()
    ]


def background_reviews(waiting, rounds_a_minute):
    labels = {"asker": "background", "outcome": "done"}
    return [
        series("kozel_reviews_waiting", f"{waiting}x400", "rating-0"),
        series("kozel_review_rounds_total", f"0+{rounds_a_minute}x400", "rating-0", **labels),
    ]


def examined(waiting, **outcomes):
    return [
        series("kozel_fair_play_waiting", f"{waiting}x60", "rating-0"),
        *(
            series("kozel_fair_play_matches_total", values, "rating-0", outcome=outcome)
            for outcome, values in outcomes.items()
        ),
    ]


def puzzle_searches(**a_minute):
    return [
        series("kozel_puzzle_searches_total", f"0+{count}x400", "rating-0", outcome=outcome)
        for outcome, count in a_minute.items()
    ]


def up_but(service):
    return [series("up", "1x60", f"{other}-0") for other in SERVICES if other != service]


def timings(metric, bound, *, within, beyond, pod):
    """So many a minute on either side of a bucket's bound."""
    buckets = {bound: within, "5.0": within + beyond, "+Inf": within + beyond}
    return [series(f"{metric}_bucket", steady(count), pod, le=le) for le, count in buckets.items()]


def moves(**counts):
    return timings("kozel_move_latency_seconds", "0.25", pod="gateway-0", **counts)


def ticks(pod, **counts):
    return timings("kozel_event_loop_lag_seconds", "0.1", pod=pod, **counts)


def backups(times):
    """One is due every ten minutes. promtool's clock starts at 0."""
    return [
        series("kozel_backup_timestamp_seconds", times, "backup-0"),
        series("kozel_backup_interval_seconds", "600x60", "backup-0"),
    ]


def sockets(*, in_all, busiest):
    return [
        series("kozel_open_sockets", f"{in_all}x60", "gateway-0"),
        series("kozel_busiest_address_sockets", f"{busiest}x60", "gateway-0"),
    ]


def proxy_refusals(values):
    return [series("kozel_proxy_refusals_total", values, "gateway-0", reason="untrusted")]


def telegram_polls(**outcomes):
    return [
        series("kozel_telegram_polls_total", values, "lobby-0", outcome=outcome)
        for outcome, values in outcomes.items()
    ]


def calls(method, **statuses):
    return [
        series("kozel_rpc_calls_total", values, method=method, status=status)
        for status, values in statuses.items()
    ]


def requests(route, statuses):
    return [
        series("kozel_http_requests_total", values, "gateway-0", route=route, status=status)
        for status, values in statuses.items()
    ]


def movers(**counts):
    return [series("kozel_moves_total", steady(count), by=by) for by, count in counts.items()]


def redis(values, pod="table-0"):
    return series("kozel_dependency_up", values, pod, dependency="redis")


def redis_group(in_step="2x60", answering="3x60"):
    replicas = {"known": "2x60", "required": "1x60", "in_step": in_step}
    sentinels = {"listed": "3x60", "answering": answering}
    return [
        *(series("kozel_redis_replicas", values, state=state) for state, values in replicas.items()),
        *(series("kozel_redis_sentinels", values, state=state) for state, values in sentinels.items()),
    ]


def stopped(values):
    return series("kozel_job_stopped", values, "lobby-0", name="Matchmaker.run_pass")


def job_rounds(values, outcome):
    return [series("kozel_job_rounds_total", values, "lobby-0", name="clean_up", outcome=outcome)]


def waiting(values):
    return [series("kozel_results_waiting", values, pod) for pod in ("table-0", "table-1")]


def set_aside(values, consumer):
    return [series("kozel_messages_set_aside_total", values, f"{consumer}-0", consumer=consumer)]


def failures(values):
    return [series("kozel_table_failures_total", values)]


def refusals(values, limit):
    return [series("kozel_limit_refusals_total", values, "gateway-0", limit=limit)]


TABLE_FAILED = "A table's logic has raised, or its log cannot be read."
REDIS_DEGRADED = "Redis lacks a replica or a Sentinel, or plays on without waiting for one."

CASES = [
    Case(
        "KozelRedisUnsafe",
        "the promoted node does not sync",
        [series("kozel_redis_unsafe", "0x10 1x50")],
        "Matches are paused, because Redis's settings could lose a move.",
    ),
    Case("KozelRedisUnsafe", "it was mended", [series("kozel_redis_unsafe", "1x10 0x50")]),
    Case(
        "KozelRedisNoReplica",
        "both replicas are away",
        redis_group(in_step="2x10 0x50"),
        "Matches are paused, because Redis has too few replicas.",
    ),
    Case("KozelRedisNoReplica", "one replica is left", redis_group(in_step="1x60")),
    Case("KozelRedisNoReplica", "a failover is under way", redis_group(in_step="2x19 0 1x30")),
    Case("KozelRedisDegraded", "a replica stays away", redis_group(in_step="1x60"), REDIS_DEGRADED),
    Case("KozelRedisDegraded", "a Sentinel stays away", redis_group(answering="2x60"), REDIS_DEGRADED),
    Case("KozelRedisDegraded", "a machine restarts", redis_group("2x16 1x40", "3x16 2x40")),
    Case(
        "KozelServiceDown",
        "no replica answers",
        [*up_but("table"), series("up", "1x10 0x50")],
        "No replica of table is up.",
        {COMPONENT: "table"},
    ),
    *(
        Case(
            "KozelServiceDown",
            f"{service} has pods only in another namespace",
            [*up_but(service), series("up", "1x60", f"{service}-0", namespace="next-door")],
            f"No replica of {service} is up.",
            {COMPONENT: service},
        )
        for service in SERVICES
    ),
    Case("KozelServiceDown", "one replica of two is down", [*up_but(""), series("up", "0x60", "table-1")]),
    Case("KozelServiceDown", "the only replica restarts", [*up_but("table"), series("up", "1x18 0 0")]),
    Case(
        "KozelDependencyDown",
        "one replica of two is cut off",
        [redis("1x10 0x50"), redis("1x60", "table-1")],
        "1 of the replicas cannot use redis.",
        {"dependency": "redis"},
    ),
    Case("KozelDependencyDown", "a store restarts", [redis("1x18 0 0")]),
    Case(
        "KozelJobStopped",
        "quick match keeps failing",
        [stopped("0x10 1x50"), redis("1x60")],
        "The job Matchmaker.run_pass of lobby has stopped.",
        {COMPONENT: "lobby", "name": "Matchmaker.run_pass"},
    ),
    Case("KozelJobStopped", "it fails for a minute", [stopped("0x18 1 1")]),
    Case("KozelJobStopped", "a store is down", [stopped("0x10 1x50"), redis("1x10 0x50")]),
    Case(
        "KozelJobHung",
        "it hangs once",
        job_rounds(burst(1), "hung"),
        "The job clean_up hung, and was begun again.",
        {"name": "clean_up"},
    ),
    Case("KozelJobHung", "it only fails", job_rounds(burst(1), "failed")),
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
        "KozelMessagesSetAside",
        "one result is",
        set_aside(burst(1), "rating"),
        "rating could not handle a message.",
        {"consumer": "rating"},
    ),
    Case(
        "KozelMessagesSetAside",
        "the series is born with the first",
        set_aside("_x15 1x40", "bot"),
        "bot could not handle a message.",
        {"consumer": "bot"},
    ),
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
        "KozelStreamReplicasMissing",
        "a node stays down",
        [series("kozel_stream_replicas_missing", "1x60", "rating-0", stream="KOZEL_RESULTS")],
        "KOZEL_RESULTS lacks 1 of its replicas in NATS.",
        {"stream": "KOZEL_RESULTS"},
    ),
    Case(
        "KozelStreamReplicasMissing",
        "a node restarts",
        [series("kozel_stream_replicas_missing", burst(1), "rating-0", stream="KOZEL_RESULTS")],
    ),
    *(
        Case(
            "KozelMatchesLost",
            when,
            [series("kozel_matches_lost_total", values, "lobby-0")],
            "Redis has lost matches that were in play.",
        )
        for when, values in (("one is", burst(1)), ("a new replica finds some", "_x15 3x40"))
    ),
    Case(
        "KozelMatchesLost",
        "that is long past",
        [series("kozel_matches_lost_total", burst(1), "lobby-0")],
        minute=40,
    ),
    Case("KozelMessagesSetAside", "a new replica has none", set_aside("_x15 0x40", "rating")),
    Case("KozelMessagesSetAside", "that is long past", set_aside(burst(1), "rating"), minute=40),
    Case(
        "KozelMovesSlow",
        "two in a hundred are slow",
        moves(within=980, beyond=20),
        "More than one move in a hundred takes over 250 ms.",
    ),
    Case(
        "KozelTurnCallsMissed",
        "twenty are",
        [series("kozel_turn_calls_missed_total", burst(20), "lobby-0")],
        "Players are not being called back to their matches in time.",
    ),
    Case("KozelTurnCallsMissed", "one is", [series("kozel_turn_calls_missed_total", burst(1), "lobby-0")]),
    Case(
        "KozelReviewsStalled",
        "matches wait, and no round is done",
        background_reviews(30, 0),
        "Rated matches have waited for six hours, and none is being reviewed.",
        minute=380,
    ),
    Case(
        "KozelReviewsStalled", "a long backlog is being worked off", background_reviews(1000, 5), minute=380
    ),
    Case(
        "KozelFairPlayStalled",
        "matches wait, and none is counted",
        examined(30, counted=steady(0)),
        "Rated matches wait to be examined for fair play, and none is being counted.",
        minute=45,
    ),
    Case(
        "KozelFairPlayStalled", "a backlog is being worked off", examined(9000, counted=steady(50)), minute=45
    ),
    Case("KozelFairPlayStalled", "none waits", examined(0, counted=steady(0)), minute=45),
    Case(
        "KozelFairPlayUnreadable",
        "one match cannot be read",
        examined(0, unreadable=burst(1)),
        "An archived rated match cannot be read, and is left out of the evidence of cheating.",
    ),
    Case("KozelFairPlayUnreadable", "all are read", examined(0, counted=steady(5), unreadable=steady(0))),
    Case("KozelReviewsStalled", "none waits", background_reviews(0, 0), minute=380),
    Case(
        "KozelPuzzleSearchStalled",
        "no request is answered",
        puzzle_searches(unanswered=1, nothing=0) + background_reviews(0, 1),
        "For six hours no bot has searched a public match for puzzles.",
        minute=380,
    ),
    Case(
        "KozelPuzzleSearchStalled",
        "the bots are reviewing an old archive, which goes first",
        puzzle_searches(unanswered=1, nothing=0) + background_reviews(1000, 30),
        minute=380,
    ),
    Case("KozelPuzzleSearchStalled", "some are", puzzle_searches(unanswered=1, nothing=1), minute=380),
    Case("KozelPuzzleSearchStalled", "none is made", puzzle_searches(unanswered=0, nothing=0), minute=380),
    Case("KozelMovesSlow", "one in two hundred is slow", moves(within=995, beyond=5)),
    Case("KozelMovesSlow", "nobody plays", moves(within=0, beyond=0)),
    Case(
        "KozelEventLoopLagging",
        "one replica of two lags",
        [*ticks("table-0", within=50, beyond=10), *ticks("table-1", within=60, beyond=0)],
        "table-0 runs over 100 ms late a tenth of the time.",
        {"pod": "table-0"},
    ),
    Case("KozelEventLoopLagging", "a timer is late now and then", ticks("table-0", within=57, beyond=3)),
    Case(
        "KozelRpcErrors",
        "one method fails beside a busy one",
        calls(OPEN_TABLE, ok=steady(8), internal=steady(1), unavailable=steady(1))
        + calls(LOCATE, ok=steady(9000)),
        f"20% of the calls of {OPEN_TABLE} fail.",
        {"method": OPEN_TABLE},
    ),
    Case(
        "KozelRpcErrors",
        "calls are refused",
        calls(LOCATE, ok=steady(1), not_found=steady(50), failed_precondition=steady(50)),
    ),
    Case("KozelRpcErrors", "a few fail", calls(LOCATE, ok=steady(99), unavailable=steady(1))),
    Case("KozelRpcErrors", "many fail at once", calls(LOCATE, ok=steady(10), unavailable=burst(500))),
    Case(
        "KozelHttpErrors",
        "a route fails",
        requests(f"/api{OPEN_TABLE}", {200: steady(8), 500: steady(1), 503: steady(1)}),
        f"20% of the requests for /api{OPEN_TABLE} fail.",
        {"route": f"/api{OPEN_TABLE}"},
    ),
    Case("KozelHttpErrors", "requests are refused", requests("other", {404: steady(9), 429: steady(9)})),
    Case("KozelHttpErrors", "a caller is impatient", requests(f"/api{OPEN_TABLE}", {504: steady(9)})),
    Case("KozelHttpErrors", "the site is in maintenance", requests("/readyz", {503: steady(6)})),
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
    Case(
        "KozelGatewayFull",
        "sockets are refused for want of room",
        refusals(burst(3), "sockets"),
        "Players are turned away, as gateway-0 has all the sockets it may.",
        {"pod": "gateway-0"},
    ),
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
    Case("KozelGatewayFull", "one address has too many", refusals(steady(9), "address_sockets")),
    Case(
        "KozelTelegramTokenRefused",
        "the token has been revoked",
        telegram_polls(token_refused=burst(4)),
        "Telegram refuses the bot's token.",
    ),
    *(
        Case("KozelBackupTooOld", when, figures, "There is no recent backup of PostgreSQL.", minute=minute)
        for when, figures, minute in (
            ("they have stopped", backups("60x60"), 55),
            ("there has never been one", backups("0x60"), 31),
            ("their pod has never run", up_but("backup"), 31),
        )
    ),
    Case("KozelBackupTooOld", "they are made", backups("1+60x60"), minute=55),
    Case("KozelBackupTooOld", "the first takes a while", backups("0x10 600+60x50"), minute=31),
    Case(
        "KozelProxyRefused",
        "the controller has moved",
        proxy_refusals(steady(30)),
        "The gateway refuses what a proxy forwards: untrusted.",
        {"reason": "untrusted"},
    ),
    Case("KozelProxyRefused", "somebody tries it once", proxy_refusals(burst(3))),
    Case(
        "KozelPlayersShareAddress",
        "a load balancer hides the players",
        sockets(in_all=80, busiest=80),
        "100% of the sockets count as one address.",
    ),
    Case("KozelPlayersShareAddress", "three tables share a room", sockets(in_all=12, busiest=12)),
    Case("KozelPlayersShareAddress", "they come from all over", sockets(in_all=800, busiest=30)),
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
