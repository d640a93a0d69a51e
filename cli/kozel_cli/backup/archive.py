"""The backup's file: a zip whose first member says what it is, and names all the others."""

import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from kozel_cli.stack.folder import sync
from kozel_cli.stack.messages import StackError, file_error

FORMAT = 1
INDEX = "kozel-backup.json"
SECRETS = "secrets.json"
DUMP = "postgres.dump"
CHUNK_BYTES = 1 << 20

_MAX_INDEX_BYTES = 1 << 20
# No part of a name begins with a dot, so none leads out of the folder.
FILE_NAME = re.compile(r"(redis|caddy)(/[\w@+-][\w@+.-]*)+", re.ASCII)
_NAME_AT = 30  # in the header of a zip's member
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    ValueError,
    KeyError,
    TypeError,
    RuntimeError,
)


@dataclass(frozen=True)
class Index:
    made_at: str
    postgres: int
    members: list[str]
    site: str = ""
    """See `database.site_of`."""
    format: int = FORMAT


def write(
    file: IO[bytes], made_at: str, postgres: int, members: Mapping[str, Iterable[bytes]], site: str = ""
) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        index = json.dumps(asdict(Index(made_at, postgres, list(members), site)), indent=2).encode()
        for name, chunks in {INDEX: [index], **members}.items():
            entry = zipfile.ZipInfo(name)
            # pg_dump has compressed its own.
            entry.compress_type = zipfile.ZIP_STORED if name == DUMP else zipfile.ZIP_DEFLATED
            with archive.open(entry, "w", force_zip64=True) as member:
                for chunk in chunks:
                    member.write(chunk)


class Backup:
    def __init__(self, archive: zipfile.ZipFile, index: Index) -> None:
        self._archive = archive
        self.index = index

    def chunks(self, name: str) -> Iterator[bytes]:
        with self._archive.open(name) as member:
            while chunk := member.read(CHUNK_BYTES):
                yield chunk

    def unpack_files(self, folder: Path) -> None:
        """Writes every member but the dump, as private plain files whatever the zip says that they are."""
        for name in self.index.members:
            if name != DUMP:
                parents = [folder / parent for parent in reversed(Path(name).parents)]
                for parent in parents:
                    parent.mkdir(mode=0o700, exist_ok=True)
                (path := folder / name).touch(mode=0o600, exist_ok=False)
                with path.open("wb") as file:
                    file.writelines(self.chunks(name))
                sync(path, *parents)


@contextmanager
def open_checked(path: Path) -> Iterator[Backup]:
    """Reads the whole file against its checksums first. Raises StackError."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise file_error(error, path, "read") from None
    with file:
        try:
            if file.read(_NAME_AT + len(INDEX))[_NAME_AT:] != INDEX.encode():
                raise StackError(f"{path} is not a file that `kozel backup` made.")
            archive = zipfile.ZipFile(file)
            backup = Backup(archive, _read_index(archive, path))
            for name in backup.index.members:
                for _ in backup.chunks(name):
                    pass
        except (*_DAMAGE, OSError):
            raise StackError(
                f"{path} is damaged or cut short. Copy it again, or use another backup."
            ) from None
        yield backup


def site_in(path: Path) -> str:
    """Returns the site that a backup is of, or "" if the file names none."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open(INDEX) as member:
            return str(json.loads(member.read(_MAX_INDEX_BYTES))["site"])
    except _DAMAGE:
        return ""


def _read_index(archive: zipfile.ZipFile, path: Path) -> Index:
    with archive.open(INDEX) as member:
        fields = json.loads(member.read(_MAX_INDEX_BYTES))
    if fields["format"] > FORMAT:
        raise StackError(f"{path} was made by a newer Kozel. Upgrade Kozel on this machine first.")
    index = Index(str(fields["made_at"]), int(fields["postgres"]), list(fields["members"]))
    if not {SECRETS, DUMP} <= set(index.members) or sorted(archive.namelist()) != sorted(
        [INDEX, *index.members]
    ):
        raise ValueError("members are missing")
    for name in index.members:
        if name not in (SECRETS, DUMP) and not FILE_NAME.fullmatch(name):
            raise StackError(f"{path} holds {name!r}, which is no part of a backup.")
    return index
