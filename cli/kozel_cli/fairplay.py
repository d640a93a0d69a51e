"""`kozel fairplay`: tests match files for partners who know each other's tiles."""

import json
import math
import sys
from collections import Counter
from typing import Annotated

import typer

from kozel_cli.printing import in_columns, print_safely, printable
from kozel_cli.verify import verdict_on
from kozel_rating.fair_play.match_files import MatchFiles, NoPartnersError, Partners, folded

# The same as on the moderator's page.
_UNUSUAL_FROM = 0.01
_FEW_MATCHES, _FEW_MOVES = 20, 60
_LONGEST_NAME = 40


def fairplay(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Match files; - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each two partners.")] = False,
) -> None:
    """Test match files for partners who know each other's tiles. Needs no server.

    Give it all of a pair's matches, not a choice of them. It assumes well-shuffled tiles.
    """
    matches, any_failed = MatchFiles(), False
    for name in files:
        verdict = verdict_on(name)
        if verdict.fault:
            _remark(name, f"left out, as it does not verify ({verdict.fault.code}): {verdict.fault}")
            any_failed = True
            continue
        assert verdict.record
        assert verdict.match
        try:
            for remark in matches.add(verdict.record, verdict.match):
                _remark(name, remark)
        except NoPartnersError as error:
            _remark(name, f"left out: {error}")
    partners = matches.partners()
    if as_json:
        for two in partners:
            line = {
                "players": two.names,
                "ids": [one or None for one in two.ids],
                "matches": two.matches,
                "p": two.sums.p,
                "flagged": two.sums.flagged,
            }
            print(json.dumps(line))
    else:
        print_safely(_describe(partners))
    raise typer.Exit(1 if any_failed else 0)


def _remark(file_name: str, remark: str) -> None:
    print(printable(f"{file_name}: {remark}"), file=sys.stderr)


def _describe(partners: list[Partners]) -> str:
    if not partners:
        return "There are no partners to test in these files."
    labels = _labels(partners)
    rows = [
        (
            " and ".join(labels[player] for player in zip(two.names, two.ids, strict=True)),
            str(two.matches),
            str(two.sums.moves),
            _finding(two),
        )
        for two in partners
    ]
    lines = [*in_columns([("partners", "matches", "moves tested", "finding"), *rows]), ""]
    if any(two.sums.flagged for two in partners):
        lines += [
            "A flagged pair's moves suit the partner's hidden tiles too well for luck or skill.",
            "Before you accuse anybody, check that these are all of their matches, and that the tiles",
            "were well shuffled: at a real table, a poor shuffle or marked tiles can do this too.",
        ]
    else:
        lines.append("Nobody is flagged. That clears nobody: the test cannot find every kind of cheating.")
    return "\n".join(lines)


def _labels(partners: list[Partners]) -> dict[tuple[str, str], str]:
    """Returns what to call each name and id, so that nobody is accused for a namesake's record."""
    players = {player for two in partners for player in zip(two.names, two.ids, strict=True)}
    bearers = Counter(folded(name[:_LONGEST_NAME]) for name, _ in players)
    labels = {}
    for name, player_id in players:
        label = name[:_LONGEST_NAME]
        if bearers[folded(label)] > 1:
            label += f" (id {player_id[:_LONGEST_NAME]})" if player_id else " (no id)"
        labels[name, player_id] = label
    return labels


def _finding(two: Partners) -> str:
    if two.sums.p <= _UNUSUAL_FROM:
        finding = "FLAGGED" if two.sums.flagged else "unusual, but not enough to flag"
        return f"{finding}: at most 1 honest pair in {_one_in(two.sums.p):,} ever gets such a record"
    if two.matches < _FEW_MATCHES:
        return "too few matches to say"
    if two.sums.moves < _FEW_MOVES:
        return "too few moves tested to say"
    return "nothing unusual"


def _one_in(p: float) -> int:
    """Rounds 1/p down to one digit, which is in the pair's favour, and stops at a billion."""
    rarity = int(min(1 / p, 1e9))
    unit: int = 10 ** int(math.log10(rarity))
    return rarity // unit * unit
