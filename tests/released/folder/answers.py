"""Asks a site about what a sample holds, and compares its answers with the release's."""

import re

from kozel.v1 import tournament_pb2

A_TIME = re.compile(r"\d{4}-\d\d-\d\dT.*Z")


def losses(then, now, path=""):
    """What an answer has lost or changed. It may gain fields; its times and who is online do not count."""
    if path.endswith(".people"):
        # Those who are online come first.
        then, now = (sorted(listed or [], key=lambda one: one["player"]["id"]) for listed in (then, now))
    if path.endswith(".ladder"):
        # It has gained the pairs that played in person, which have no id.
        now = [rung for rung in now or [] if "id" in rung["pair"]]
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - {"online", "partnerOnline"}:
            yield from losses(then[key], now.get(key), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, both in enumerate(zip(then, now, strict=True)):
            yield from losses(*both, f"{path}[{place}]")
    elif then != now and not all(A_TIME.fullmatch(str(value)) for value in (then, now)):
        yield f"{path}: {then} has become {now}"


async def tournament(people, known, which):
    request = tournament_pb2.GetTournamentRequest(tournament_id=known["tournaments"][which])
    return (await people["Әлия"].call(request)).tournament
