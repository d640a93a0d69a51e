"""Match files, for `kozel verify` and /check: python -m tests.fuzz.match_files -max_total_time=600"""

import json
import random

import atheris

from tests.fuzz.running import fuzz

with atheris.instrument_imports(include=["kozel_engine", "kozel_api", "kozel_cli", "kozel_rating"]):
    from kozel_api.match_text import match_text
    from kozel_cli.verdict_text import describe, remark_on
    from kozel_engine import Rules, verify
    from kozel_rating.archive.replay import check_file

from tests.seeded import random_match

NOTES = {
    "players": [{"name": "Әлия", "id": "a"}, {"name": None, "bot": "away"}],
    "result": {"ending": "resigned", "goats": [0], "stopped_by": "tournament", "awarded_to": 1},
    "clock": {"turn_seconds": 20},
}
TOKENS = [
    *("null", "true", "[]", "{}", "-1", "1e999", "NaN", r"\ud800", r"\u0000", "–", "!"),
    *("on_time", "played_out"),
    *("9" * 30, " knock", " draw", '"by":["bot"],', '"took_ms":[1,null],'),
    '"start":{"leader":0,"score":[1,2],"hanging":[0,0],"eggs":1},',
]


def check(file):
    verdict = verify(match_text(file))
    json.dumps(verdict.as_dict())
    describe("file", verdict)
    remark_on(verdict)
    verify(file)
    answer = check_file(file)
    answer.SerializeToString()
    assert answer.HasField("fault") != verdict.ok


def mutate(file, longest, seed):
    """Changes one JSON value half of the time, since most changes to bytes only spoil the JSON."""
    generator = random.Random(seed)
    try:
        nest = record = [json.loads(file)]
        key = 0
        while seed % 2 and isinstance(nest[key], dict | list) and nest[key] and generator.random() < 0.9:
            nest = nest[key]
            key = generator.choice(list(nest) if isinstance(nest, dict) else range(len(nest)))
        if nest is not record:
            if isinstance(nest[key], str) and generator.random() < 0.7:
                nest[key] = atheris.Mutate(json.dumps(nest[key])[1:-1].encode(), 200).decode(errors="ignore")
            else:
                nest[key] = generator.choice(
                    [None, True, [], {}, "", "\ud800", -1, 0, 1, 3, 1.0, 2**64, [nest[key]]]
                )
            return json.dumps(record[0]).encode()[:longest]
    except (ValueError, RecursionError):
        pass
    return atheris.Mutate(file, longest)


def seeds():
    for seed, rules in enumerate([{}, {"players": 2}, {"variant": "sea"}, {"variant": "osel", "players": 3}]):
        record = random_match(Rules(**rules), random.Random(seed))[1].as_dict() | NOTES
        for rounds in (record["rounds"], record["rounds"][:1]):
            cut = record | {"rounds": rounds}
            yield json.dumps(cut, ensure_ascii=False).encode()
        yield json.dumps(cut | {"shuffle": None, "start": {"score": [95, 95], "leader": 0}}).encode()
    for encoding in ("utf-16", "utf-32-be", "cp1251"):
        yield json.dumps(cut, ensure_ascii=False).encode(encoding, "replace")


if __name__ == "__main__":
    fuzz("match_files", check, seeds(), TOKENS, 20_000, mutate)
