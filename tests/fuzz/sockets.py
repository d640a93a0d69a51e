"""Fuzzes the socket's protocol: `python -m tests.fuzz.sockets -max_total_time=600`.

Any of libFuzzer's flags will do. To run an input that it has saved, give the file's name.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

import atheris

FOLLOWED = [
    "kozel_api",
    "kozel_engine",
    "kozel_gateway",
    "kozel_runtime",
    "kozel_table",
    "google.protobuf.json_format",
    "uvicorn",
    "websockets",
]
FLAGS = ["-timeout=10", "-max_len=6000", "-entropic_scale_per_exec_time=1", "-print_final_stats=1"]


def write_start(seeds, words):
    """Returns libFuzzer's arguments for a new corpus and a dictionary."""
    folder = Path(tempfile.mkdtemp(prefix="kozel-fuzz-sockets-"))
    corpus, dictionary = folder / "corpus", folder / "dictionary"
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in words)
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    return [f"-dict={dictionary}", str(corpus)]


def main():
    with atheris.instrument_imports(include=FOLLOWED):
        from tests.fuzz.socket_run import Gateway
        from tests.fuzz.socket_seeds import seeds, words

    start = []
    if all(argument.startswith("-") for argument in sys.argv[1:]):
        start = write_start(seeds(), words())
    loop, gateway = asyncio.new_event_loop(), Gateway()

    def run(data):
        loop.run_until_complete(gateway.run(data))

    atheris.Setup([sys.argv[0], *FLAGS, *sys.argv[1:], *start], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
