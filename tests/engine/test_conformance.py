import json
from pathlib import Path

import pytest

from kozel_engine import read_record, verify

CASES = {
    f"{file.stem}-{number}": json.loads(line)
    for file in sorted((Path(__file__).parent / "conformance").glob("*.jsonl"))
    for number, line in enumerate(file.read_text().splitlines(), 1)
}
SOUND = [name for name, case in CASES.items() if case["expect"]["ok"]]


def test_every_case_is_found():
    assert len(CASES) == 159


@pytest.mark.parametrize("name", CASES)
def test_case_gives_its_expected_answer(name):
    answer = verify(json.dumps(CASES[name]["record"])).as_dict()
    if not answer["ok"]:
        assert answer["error"].pop("message")
    assert answer == CASES[name]["expect"]


@pytest.mark.parametrize("name", SOUND)
def test_record_written_again_reads_the_same(name):
    record = read_record(json.dumps(CASES[name]["record"]))
    assert read_record(record.to_json()) == record
