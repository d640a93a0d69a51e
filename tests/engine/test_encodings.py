import json
import subprocess
import sys

import pytest

from kozel_api.match_text import match_text
from kozel_api.text_files import text_of
from kozel_engine import MAX_FILE_BYTES, NotationError, read_record, verify
from tests.engine.sample_record import RECORD, with_tiles_split_by

UNICODE = [f"utf-{form}" for form in ("8", "8-sig", "16", "16-le", "16-be", "32", "32-le", "32-be")]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1251"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_match_file_keeps_its_verdict_and_its_names_in_every_encoding(encoding, indent):
    record = json.loads(with_tiles_split_by("–")) | {"players": [{"name": "Пётр"}, {"name": "Ян"}, {}]}
    file = json.dumps(record, indent=indent, ensure_ascii=False).encode(encoding)
    assert read_record(match_text(file)).notes["players"] == record["players"]
    assert (
        verify(file).as_dict() == verify(match_text(file)).as_dict() == verify(json.dumps(RECORD)).as_dict()
    )


def test_reading_a_record_refuses_bytes_whose_names_it_would_garble():
    file = json.dumps(RECORD | {"players": [{"name": "Пётр"}]}, ensure_ascii=False)
    with pytest.raises(NotationError, match=r"byte \d+ is not UTF-8: decode the file first"):
        read_record(file.encode("cp1251", "replace"))


@pytest.mark.parametrize("padding", [b"", b" "])
def test_a_broken_byte_in_a_name_leaves_the_verdict_as_it_was(padding):
    file = json.dumps(RECORD | {"players": [{"name": "Иван?"}, {}, {}]}, ensure_ascii=False).encode()
    broken = file.replace("н?".encode(), b"\xd0") + padding
    assert verify(match_text(broken)).as_dict() == verify(file).as_dict()


def test_the_limit_on_a_match_file_counts_bytes_and_not_letters():
    assert "over 5 MB" in verify(match_text("я".encode() * (MAX_FILE_BYTES // 2 + 1))).fault.message


@pytest.mark.parametrize("encoding", [*UNICODE[:5], "cp1251"])
@pytest.mark.parametrize(
    "text", ["№1 John и Mary", "Иван\nЮля\nO'Neil", "Ким;Ли", "1. «Ян» — Оля!!!\r\n" * 300]
)
def test_short_text_and_text_full_of_signs_is_read_as_it_was_written(text, encoding):
    assert text_of(text.encode(encoding)) == text


def test_the_engine_needs_only_the_standard_library():
    program = """
import sys
before = set(sys.modules)
import kozel_engine
kozel_engine.verify('{"a": "Пётр"}'.encode("cp1251"))
print({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "{'kozel_engine'}\n"
