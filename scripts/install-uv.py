"""Unpacks uv from the wheel that uv.lock names. Needs neither pip nor venv, which Debian's python3 lacks."""

import hashlib
import io
import os
import platform
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from pathlib import Path


def locked_uv() -> dict:
    lock = tomllib.loads((Path(__file__).parents[1] / "uv.lock").read_text(encoding="utf-8"))
    return next(package for package in lock["package"] if package["name"] == "uv")


def is_installed(target: Path, version: str) -> bool:
    try:
        return subprocess.check_output([target, "--version"], text=True).split()[1] == version
    except (OSError, subprocess.CalledProcessError):
        return False


def wheel_for_this_machine(wheels: list) -> dict:
    libc = "manylinux" if platform.libc_ver()[0] == "glibc" else "musllinux"
    system = "macosx" if sys.platform == "darwin" else libc
    for wheel in wheels:
        if system in wheel["url"] and wheel["url"].endswith(f"_{platform.machine()}.whl"):
            return wheel
    sys.exit(f"uv has no build for {sys.platform} on {platform.machine()}.")


def download(wheel: dict) -> bytes:
    try:
        with urllib.request.urlopen(wheel["url"], timeout=120) as response:
            content = response.read()
    except OSError as error:
        sys.exit(f"Could not download uv: {error}")
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit("The downloaded uv does not match its hash in uv.lock.")
    return content


def install(target: Path) -> None:
    package = locked_uv()
    if is_installed(target, package["version"]):
        return
    print(f"Fetching uv {package['version']}, which installs the Python packages", flush=True)
    with zipfile.ZipFile(io.BytesIO(download(wheel_for_this_machine(package["wheels"])))) as archive:
        program = archive.read(next(name for name in archive.namelist() if name.endswith("/scripts/uv")))
    target.parent.mkdir(exist_ok=True)
    draft = target.with_name(f"uv.{os.getpid()}")
    draft.write_bytes(program)
    draft.chmod(0o755)
    draft.replace(target)


if __name__ == "__main__":
    install(Path(sys.argv[1]))
