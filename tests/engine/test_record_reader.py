import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kozel_cli.verdict_text import describe
from kozel_engine import MAX_FILE_BYTES, Code, verify
from kozel_rating.archive.replay import check_file
from tests.engine.sample_record import RECORD, TEXT, with_tiles_split_by
from tests.seeded import generators, seeded


def with_moves(change):
    rounds = [round_ | {"moves": [change(move) for move in round_["moves"]]} for round_ in RECORD["rounds"]]
    return json.dumps(RECORD | {"rounds": rounds})


SAVED_AS = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian with a mark": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-16 without a mark": TEXT.encode("utf-16-le"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "Windows-1251 with dashes": with_tiles_split_by("–").encode("cp1251", "replace"),
    "stray spaces": with_moves(
        lambda move: " " + move.replace(" ", " \t ").replace(":", " : ").replace("-", " - ") + "\u00a0"
    ),
    "upper case": with_moves(str.upper),
    "lower case": with_moves(str.lower),
    "upper-case hex": re.sub(r"[0-9a-f]{32,}", lambda found: found[0].upper(), TEXT),
    **{f"tiles as 1{sign}4": with_tiles_split_by(sign).encode() for sign in ":|–—"},
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_answer(form):
    assert verify(TEXT).ok
    assert verify(SAVED_AS[form]).as_dict() == verify(TEXT).as_dict()


def with_third_move(text):
    first = RECORD["rounds"][0]
    return json.dumps(RECORD | {"rounds": [first | {"moves": [*first["moves"][:2], text]}]})


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (with_third_move("L:1-4"), "round 1, move 3: .*write the seat"),
        (with_third_move("2 L:14"), "round 1, move 3: cannot read 'L:14'"),
        (with_third_move("2 1:4:5"), "round 1, move 3: cannot read ':5'"),
        (with_third_move("2 Q:1-4"), "round 1, move 3: there is no end 'Q'"),
        (with_third_move("2 L:1-9"), "round 1, move 3: there is no tile 1-9"),
        (with_third_move(14), "round 1, move 3 must be text"),
        (TEXT.replace('"format"', '"rules": {}, "format"'), "'rules' stands twice"),
        (TEXT.replace("kozel-match/1", "kozel-match/2"), "is 'kozel-match/2'"),
        (TEXT[:300], r"line \d+, column \d+ is not JSON"),
        (json.dumps(RECORD | {"start": {"score": [40, 0, 0]}}), "start: score must be from 0 to 39"),
        ("// from Saturday\n" + TEXT, "line 1, column 1 .* found '// from Saturday'"),
        (TEXT[:-2] + ",\n}", "comma"),
        (b"", "empty"),
        (b"[" * 100_000, "nested more than"),
        (b"[" + b"[{}]," * 900_000 + b"1]", "over 500,000 values"),
        (json.dumps(RECORD)[:-1] + ', "x": ' + "[" * 40 + "]" * 40 + "}", "nested"),
        (TEXT.encode().ljust(MAX_FILE_BYTES + 1), "over 5 MB"),
        ('{"a": ' + "9" * 5000 + "}", "number too long"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_what_cannot_be_read_gets_its_place_and_cause(file, message):
    fault = verify(file).fault
    assert fault.code == Code.BAD_RECORD
    assert re.search(message, fault.message)


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=12)
    | st.sampled_from(["0 1-1", "6-6", "00", "\ud800", "resigned"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["name", "score", "leader", "x"]), inner)
    ),
    max_leaves=6,
)


def check_answered(file):
    """Every reader of a file answers it, and none raises."""
    verdict = verify(file)
    assert json.loads(json.dumps(verdict.as_dict()))["ok"] == verdict.ok
    assert ("NOT OK" in describe("file", verdict)) != verdict.ok
    assert check_file(file).HasField("fault") != verdict.ok


@seeded(600)
@given(generators, json_values)
def test_a_file_with_any_part_replaced_gets_an_answer(generator, value):
    nest = record = json.loads(TEXT) | {"start": {"eggs": 0}}
    key = generator.choice(list(nest))
    while isinstance(nest[key], dict | list) and nest[key] and generator.random() < 0.75:
        nest = nest[key]
        key = generator.choice(list(nest) if isinstance(nest, dict) else range(len(nest)))
    if generator.random() < 0.2:
        del nest[key]
    else:
        nest[key] = value
    check_answered(json.dumps(record).encode())


@seeded(600)
@given(generators, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_file_with_mangled_bytes_gets_an_answer(generator, encoding):
    file = bytearray(json.dumps(RECORD, ensure_ascii=False).encode(encoding))
    for _ in range(generator.randint(1, 3)):
        at = generator.randrange(len(file))
        junk = generator.choice([generator.randbytes(2), bytes([generator.choice(b'0123456-LR !"{[,')]), b""])
        file[at : at + generator.choice([0, 1, 1, 50])] = junk
    check_answered(bytes(file))
