"""Unpacks Debian packages, and the libraries that this machine lacks, into a folder of their own.

apt works on private lists and archives, so this needs no root and changes nothing in the system.
"""

import shlex
import shutil
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import escape

from kozel_cli.programs.catalogue import Program
from kozel_cli.programs.progress import FetchError, run_step

TITLE = "Debian's packages"

# The system's hooks would clean and index the system's own folders.
_APT_CONFIG = """\
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Debug::NoLocking "true";
Acquire::Languages "none";
APT::Install-Recommends "false";
"""

# Chromium's entry in /usr/bin is a script full of absolute paths, so its own folder comes first.
_PROGRAM_FOLDERS = ("usr/lib/chromium", "usr/lib/postgresql/*/bin", "usr/bin", "usr/sbin")
_LIBRARY_FOLDERS = ("lib/*-linux-*", "usr/lib/*-linux-*", "usr/lib/*-linux-*/pulseaudio")


def offers(program: Program) -> bool:
    return bool(program.debian_packages and shutil.which("apt-get") and shutil.which("dpkg"))


def fetch(program: Program, prefix: Path, scratch: Path) -> None:
    tree = prefix / "tree"
    for package in _download(program.debian_packages, scratch):
        # A C library works only with its own loader, and the loader is the system's.
        if not package.name.startswith("libc6_"):
            run_step(["dpkg", "-x", package, tree])
    environment = {"LD_LIBRARY_PATH": ":".join(map(str, _matching(tree, _LIBRARY_FOLDERS)))}
    if (tree / "usr/share/fonts").is_dir():
        environment["FONTCONFIG_FILE"] = str(_write_font_config(prefix, tree))
    (prefix / "bin").mkdir()
    (prefix / "bin").chmod(0o755)
    for command in (program.commands[0], *program.companions):
        targets = _matching(tree, tuple(f"{folder}/{command}" for folder in _PROGRAM_FOLDERS))
        if not targets:
            raise FetchError(f"the packages have no {command}")
        _write_launcher(prefix / "bin" / command, targets[0], environment)


def _download(packages: tuple[str, ...], scratch: Path) -> list[Path]:
    for folder in ("lists", "archives"):
        (scratch / folder / "partial").mkdir(parents=True)
    (scratch / "apt.conf").write_text(_APT_CONFIG)
    apt = ["apt-get", "-q", "-y", "-c", str(scratch / "apt.conf")]
    for setting in ("Dir::State", "Dir::Cache", "Dir::Log"):
        apt += ["-o", f"{setting}={scratch}"]
    apt += ["-o", "Dir::State::status=/var/lib/dpkg/status"]
    # One broken third-party source fails the update, though the lists we need have arrived.
    with suppress(FetchError):
        run_step([*apt, "update"])
    run_step([*apt, "install", "--download-only", "--reinstall", *packages])
    return sorted((scratch / "archives").glob("*.deb"))


def _matching(tree: Path, patterns: tuple[str, ...]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(tree.glob(pattern))]


def _write_font_config(prefix: Path, tree: Path) -> Path:
    fonts, rules = escape(str(tree / "usr/share/fonts")), escape(str(tree / "etc/fonts/conf.d"))
    path = prefix / "fonts.conf"
    path.write_text(
        f"<fontconfig><dir>{fonts}</dir><dir>/usr/share/fonts</dir>"
        f'<include ignore_missing="yes">{rules}</include>'
        '<include ignore_missing="yes">/etc/fonts/conf.d</include>'
        '<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>\n'
    )
    # The rules are absolute links, into a /usr/share that does not have them.
    for link in tree.glob("etc/fonts/conf.d/*"):
        if link.is_symlink() and (target := link.readlink()).is_absolute():
            link.unlink()
            link.symlink_to(tree / target.relative_to("/"))
    return path


def _write_launcher(path: Path, target: Path, environment: dict[str, str]) -> None:
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in environment.items() if value)
    path.write_text(f'#!/bin/sh\n{exports}exec {shlex.quote(str(target))} "$@"\n')
    path.chmod(0o755)
