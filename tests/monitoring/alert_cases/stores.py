"""The alerts about Redis, NATS and backups."""

from tests.monitoring.alert_cases.figures import Case, burst, series, up_but

REDIS_DEGRADED = "Redis lacks a replica or a Sentinel, or plays on without waiting for one."


def backups(times):
    """One is due every ten minutes. promtool's clock starts at 0."""
    return [
        series("kozel_backup_timestamp_seconds", times, "backup-0"),
        series("kozel_backup_interval_seconds", "600x60", "backup-0"),
    ]


def redis_group(in_step="2x60", answering="3x60"):
    replicas = {"known": "2x60", "required": "1x60", "in_step": in_step}
    sentinels = {"listed": "3x60", "answering": answering}
    return [
        *(series("kozel_redis_replicas", values, state=state) for state, values in replicas.items()),
        *(series("kozel_redis_sentinels", values, state=state) for state, values in sentinels.items()),
    ]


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
]
