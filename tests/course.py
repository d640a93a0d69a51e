"""The web client's lessons, and their positions as the engine plays them."""

import json
from pathlib import Path

from kozel_engine import Match, read_record

SOURCES = Path(__file__).parents[1] / "web/src"
COURSE = json.loads((SOURCES / "lessons/lessons.json").read_text())
STEPS = {step["name"]: step for lesson in COURSE["lessons"] for step in lesson["steps"]}


def played(record_name, count=None):
    record = read_record(json.dumps(COURSE["records"][record_name]))
    match = Match(record.rules, standing=record.standing)
    match.deal(record.rounds[0].deal)
    for seat, move in record.rounds[0].plays[:count]:
        match.play(move, seat)
    return match


def asked(name, later=0):
    return played(STEPS[name]["record"], STEPS[name]["at"] + later)
