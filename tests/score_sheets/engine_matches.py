"""Matches as the engine scores them, for a real table's sheet to be compared with.

Run as a module, it prints them as JSON for `web/test/score.test.ts`.
"""

import json
import sys
from pathlib import Path
from random import Random

from kozel_engine import LINK_BYTES, Match, Rules, RulesError, deal_round, verify
from kozel_engine.tile import DOUBLE_BLANK, DOUBLE_SIX

CONFORMANCE = Path(__file__).parents[1] / "engine" / "conformance"
RANDOM_MATCHES = 150


def conformance_cases():
    """Yields each case, and its match as far as it is sound. A file with bad rules has none."""
    for file in sorted(CONFORMANCE.glob("*.jsonl")):
        for line in file.read_text().splitlines():
            case = json.loads(line)
            yield case, verify(json.dumps(case["record"])).match


def random_matches():
    """Yields matches under random settings. Half are of Sea Kozel, which has the most corners."""
    random = Random(1)
    for number in range(RANDOM_MATCHES):
        match = Match(_random_rules(random, ["sea"] if number % 2 else ["kozel", "osel"]))
        while not match.is_over and len(match.rounds) < 30:
            match.deal(_random_deal(random, match.rules))
            while match.is_in_round:
                moves = match.round.legal_moves
                # Players like to lead 6-6 more than chance does.
                sixes = [move for move in moves if DOUBLE_SIX in move.tiles and not match.round.plays]
                match.play(random.choice(sixes or moves))
        yield match


def as_told(match):
    """Returns each finished round as its players would enter it, in the fields of a SheetRound."""
    rules, told = match.rules, []
    for round_ in match.rounds[: len(match.score_sheet)]:
        out = None if round_.went_out is None else rules.side_of(round_.went_out)
        last = round_.plays[-1].move.tiles if out is not None and rules.variant == "sea" else ()
        chose_six = round_.forced_lead is None and DOUBLE_SIX in round_.plays[0].move.tiles
        hands = [[round_.hands[seat] for seat in rules.seats_of(side)] for side in range(rules.sides)]
        told.append(
            {
                "went_out": out,
                "held": [_held(rules, [] if side == out else own) for side, own in enumerate(hands)],
                "out_with_blank": DOUBLE_BLANK in last,
                "out_with_six": DOUBLE_SIX in last,
                "chose_six": rules.side_of(round_.leader) if chose_six else None,
            }
        )
    return told


def _held(rules, hands):
    alone = [{DOUBLE_BLANK}, {DOUBLE_SIX}] + [{DOUBLE_BLANK, DOUBLE_SIX}] * (rules.variant == "sea")
    lone = [tile for hand in hands if set(hand) in alone for tile in hand]
    return {
        "pips": sum(tile.pips for hand in hands for tile in hand if tile not in lone),
        "lone_blank": DOUBLE_BLANK in lone,
        "lone_six": DOUBLE_SIX in lone,
    }


def _random_rules(random, variants):
    while True:
        try:
            return Rules(
                variant=random.choice(variants),
                players=random.choice([2, 3, 4, 4]),
                pairs=random.random() < 0.5,
                next_lead=random.choice(["went_out", "went_out", "first_lead"]),
                after_fish=random.choice(["last_mover", "fisherman"]),
                draw=random.random() < 0.5,
                fish_tie=random.choice(["eggs", "void"]),
                fish_charge=random.choice(["own", "all"]),
                threshold=random.choice([0, 13, 25, 30]),
                lone_blank=random.choice([0, 25, 100]),
                lone_six=random.choice([0, 50, 100]),
                target=random.choice([25, 101, 125]),
            )
        except RulesError:
            continue


def _random_deal(random, rules):
    return deal_round(rules, random.randbytes(LINK_BYTES), [b""] * rules.players)


def _as_json(match, case=None):
    sheet = match and {
        "rules": match.rules.as_dict(),
        "rounds": as_told(match),
        "lines": [
            {
                "end": line.end.name,
                "sides": [entry._asdict() for entry in line.sides],
                "before": line.before._asdict(),
                "after": line.after._asdict(),
                "knockout": line.knockout.name if line.knockout else "UNSPECIFIED",
            }
            for line in match.score_sheet
        ],
        "goats": match.goats,
    }
    return {"sheet": sheet, "expect": case and case["expect"], "rules": case and case["record"]["rules"]}


if __name__ == "__main__":
    printed = {
        "files": [_as_json(match, case) for case, match in conformance_cases()],
        "random": list(map(_as_json, random_matches())),
        "usual": [Rules(variant=variant).as_dict() for variant in ("kozel", "sea", "osel")],
    }
    json.dump(printed, sys.stdout)
