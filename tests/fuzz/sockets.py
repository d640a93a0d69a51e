"""The socket's protocol: python -m tests.fuzz.sockets -max_total_time=600"""

import asyncio

import atheris

from tests.fuzz.running import fuzz

OURS = ["kozel_api", "kozel_engine", "kozel_gateway", "kozel_runtime", "kozel_table"]

with atheris.instrument_imports(include=[*OURS, "google.protobuf.json_format", "uvicorn", "websockets"]):
    from tests.fuzz.socket_run import Gateway
    from tests.fuzz.socket_seeds import seeds, words

if __name__ == "__main__":
    loop, gateway = asyncio.new_event_loop(), Gateway()
    flags = ["-timeout=10", "-entropic_scale_per_exec_time=1"]
    fuzz(
        "sockets",
        lambda data: loop.run_until_complete(gateway.run(data)),
        seeds(),
        words(),
        6000,
        flags=flags,
    )
