import json

import pytest

from tests.command import invoke_kozel
from tests.fair_play.archived import results
from tests.fair_play.evidence import CHEATS, add, ask


async def test_the_command_and_the_service_give_the_same_p(rating, tmp_path):
    given = [one for variant in ("kozel", "sea", "osel") for one in results("abcd", 1, variant=variant)]
    await add(rating, given)
    for number, result in enumerate(given):
        (tmp_path / f"{number}.json").write_text(result.record)
    printed = invoke_kozel("fairplay", "--json", *tmp_path.glob("*.json")).stdout
    line, stored = json.loads(printed.splitlines()[0]), await ask(rating, "GetPartnerEvidence", **CHEATS)
    assert (line["players"], line["matches"]) == (["a", "c"], 3)
    assert line["p"] == pytest.approx(stored.partnership.p, rel=1e-9)
    assert line["p"] < 0.1
