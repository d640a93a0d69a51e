"""The alerts about replicas, their jobs and their calls."""

from tests.monitoring.alert_cases.figures import (
    COMPONENT,
    OPEN_TABLE,
    SERVICES,
    Case,
    burst,
    calls,
    series,
    steady,
    timings,
    up_but,
)

LOCATE = "/kozel.internal.v1.TableService/Locate"


def ticks(pod, **counts):
    return timings("kozel_event_loop_lag_seconds", "0.1", pod=pod, **counts)


def redis(values, pod="table-0"):
    return series("kozel_dependency_up", values, pod, dependency="redis")


def stopped(values):
    return series("kozel_job_stopped", values, "lobby-0", name="Matchmaker.run_pass")


def job_rounds(values, outcome):
    return [series("kozel_job_rounds_total", values, "lobby-0", name="clean_up", outcome=outcome)]


def set_aside(values, consumer):
    return [series("kozel_messages_set_aside_total", values, f"{consumer}-0", consumer=consumer)]


CASES = [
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
        "KozelRestarting",
        "a job crashes every ten minutes",
        [series("process_start_time_seconds", "0x9 600x9 1200x9 1800x30", "rating-0")],
        "rating-0 has restarted 3 times in an hour.",
        {"pod": "rating-0"},
        minute=35,
    ),
    Case("KozelRestarting", "it restarts once", [series("process_start_time_seconds", "0x9 600x50")]),
    Case(
        "KozelRestarting",
        "another program restarts",
        [series("process_start_time_seconds", steady(60), app_kubernetes_io_name="other")],
    ),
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
    Case(
        "KozelTaskFailed",
        "one task fails",
        [series("kozel_task_failures_total", burst(1), "lobby-0")],
        "A background task of lobby has failed.",
        {COMPONENT: "lobby"},
    ),
    Case("KozelTaskFailed", "that is long past", [series("kozel_task_failures_total", burst(1))], minute=40),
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
    Case("KozelMessagesSetAside", "a new replica has none", set_aside("_x15 0x40", "rating")),
    Case("KozelMessagesSetAside", "that is long past", set_aside(burst(1), "rating"), minute=40),
]
