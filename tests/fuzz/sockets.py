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


def main():
    with atheris.instrument_imports(include=FOLLOWED):
        from tests.fuzz.socket_run import Gateway
        from tests.fuzz.socket_seeds import seeds

    corpus = []
    if all(argument.startswith("-") for argument in sys.argv[1:]):
        corpus = [tempfile.mkdtemp(prefix="kozel-fuzz-sockets-")]
        for number, seed in enumerate(seeds()):
            Path(corpus[0], f"seed-{number}").write_bytes(seed)
    loop, gateway = asyncio.new_event_loop(), Gateway()

    def run(data):
        loop.run_until_complete(gateway.run(data))

    atheris.Setup([sys.argv[0], *FLAGS, *sys.argv[1:], *corpus], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
