"""A match file with Kazakh names, for the tests of its reader."""

import json
import random
import re

from kozel_engine import Rules
from tests.seeded import random_match

RECORD = random_match(Rules(variant="osel", players=3, target=40), random.Random(3))[1].as_dict() | {
    "players": [{"name": "Әлия"}, {"name": "Нұрлан"}, {"name": None, "bot": "practice"}],
    "result": {"ending": "played_out", "goats": [0]},
}
TEXT = json.dumps(RECORD, indent=2, ensure_ascii=False)


def with_tiles_split_by(sign):
    return re.sub(r"\b([0-6])-([0-6])\b", rf"\1{sign}\2", TEXT)
