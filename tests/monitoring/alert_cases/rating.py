"""The alerts about the rating service's work in the background."""

from tests.monitoring.alert_cases.figures import Case, burst, series, steady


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


CASES = [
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
    Case(
        "KozelPuzzleSearchStalled",
        "the bots only keep up with a busy site's reviews",
        [
            *puzzle_searches(unanswered=1, nothing=0),
            *background_reviews(0, 30),
            series("kozel_results_received_total", "0+4x400", "rating-0", outcome="archived"),
        ],
        "For six hours no bot has searched a public match for puzzles.",
        minute=380,
    ),
    Case("KozelPuzzleSearchStalled", "some are", puzzle_searches(unanswered=1, nothing=1), minute=380),
    Case("KozelPuzzleSearchStalled", "none is made", puzzle_searches(unanswered=0, nothing=0), minute=380),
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
    Case(
        "KozelVoidingStalled",
        "one keeps waiting",
        [series("kozel_voidings_waiting", "1x60", "rating-0")],
        "Voidings have been under way for half an hour.",
        minute=35,
    ),
    Case(
        "KozelVoidingStalled",
        "one takes five minutes",
        [series("kozel_voidings_waiting", "0x30 1x5 0x20", "rating-0")],
        minute=35,
    ),
]
