"""Installs a package of conda-forge, with all it depends on, into a folder of its own.

The work is done by a process of its own: rattler's threads cannot be interrupted, and should not stay
behind in a supervisor that forks.
"""

import asyncio
import os
import sys
from pathlib import Path

from kozel_cli.programs.catalogue import Program
from kozel_cli.programs.progress import run_step

TITLE = "conda-forge"


def offers(program: Program) -> bool:
    return program.conda_spec is not None


def fetch(program: Program, prefix: Path, scratch: Path) -> None:
    run_step([sys.executable, "-P", "-u", "-m", __name__, str(program.conda_spec), prefix, scratch])


async def _install(spec: str, prefix: Path, scratch: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    print("Reading the package index")
    records = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=scratch / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {len(records)} packages, {megabytes:.0f} MB")
    await install(records, prefix, cache_dir=scratch / "packages", show_progress=False)


if __name__ == "__main__":
    # rattler's threads can crash an interpreter that is shutting down, so both ways out skip that.
    try:
        asyncio.run(_install(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
    except Exception as error:  # rattler's errors have no base class of their own
        print(" ".join(str(error).split()))
        os._exit(1)
    os._exit(0)
