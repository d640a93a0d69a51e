"""PostgreSQL as a child.

It refuses root, so under root it runs as nobody, who may not be able to enter the folders above its data.
It is therefore handed its folder as an open descriptor, and reaches it through /proc/self/fd.
"""

import os
import shutil
import signal
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from kozel_cli.programs import find
from kozel_cli.programs.catalogue import postgres_of
from kozel_cli.programs.process import NOBODY, running, spawn
from kozel_cli.stack.messages import StackError, say
from kozel_cli.stack.ports import LOOPBACK
from kozel_cli.stack.process_table import describe
from kozel_cli.stack.readiness import postgres_ready
from kozel_cli.stack.stores import Store

_PREVIOUS_SERVER_SECONDS = 10


class Postgres(Store):
    kind = "postgres"
    url_format = "postgresql://kozel:{password}@{address}/postgres"
    # The protocol's SSLRequest.
    greeting = struct.pack("!ii", 8, 80877103)
    # On SIGTERM it would wait for its clients to leave.
    stop_signal = signal.SIGINT

    def prepare(self) -> Path:
        if (major := major_version(self.data)) is None:
            program = self.program_for_new_data()
            self._create_cluster(program.with_name("initdb"))
            return program
        self._wait_for_previous_server()
        return find(postgres_of(major))

    def program_for_new_data(self) -> Path:
        return find("postgres")

    def spawn(self, log: IO[bytes]) -> subprocess.Popen[bytes]:
        settings = {
            "listen_addresses": LOOPBACK,
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 300,
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        with _open_cluster(self.data) as cluster:
            return spawn(
                [self.program, "-D", f"/proc/self/fd/{cluster}", *flags],
                unprivileged=True,
                # Unlike SIGKILL, this takes its backends along, even one in the middle of a query.
                when_orphaned=signal.SIGQUIT,
                pass_fds=[cluster],
                env=self.environment,
                stdout=log,
                stderr=log,
            )

    def is_ready(self) -> bool:
        return self.process is not None and postgres_ready(self.data, self.process.pid)

    def _create_cluster(self, initdb: Path) -> None:
        say("Creating the database")
        # Made under another name, so that an interrupted start leaves nothing that looks like a database.
        draft = self.data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        with _open_cluster(draft) as cluster, os.fdopen(os.memfd_create("password"), "w") as password:
            print(self.password, file=password, flush=True)
            command = [
                str(initdb),
                f"--pgdata=/proc/self/fd/{cluster}",
                f"--pwfile=/proc/self/fd/{password.fileno()}",
                *("--username=kozel", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"),
            ]
            descriptors = [cluster, password.fileno()]
            with running(command, unprivileged=True, pass_fds=descriptors, env=self.environment) as process:
                output, _ = process.communicate()
        if process.returncode != 0:
            raise StackError(f"PostgreSQL could not create its database:\n{output.decode(errors='replace')}")
        draft.replace(self.data)

    def _wait_for_previous_server(self) -> None:
        """Waits for the server named in the lock file to exit, or removes the file if it names no server."""
        lock = self.data / "postmaster.pid"
        deadline = time.monotonic() + _PREVIOUS_SERVER_SECONDS
        while time.monotonic() < deadline:
            try:
                owner = describe(int(lock.read_text().partition("\n")[0]))
            except FileNotFoundError:
                return
            except ValueError:
                lock.unlink(missing_ok=True)
                return
            if owner is None:
                return
            if owner.is_zombie or owner.name != "postgres":
                lock.unlink(missing_ok=True)
                return
            time.sleep(0.05)


def major_version(cluster: Path) -> int | None:
    """Returns the version of PostgreSQL that made a data folder, or None if there is no database."""
    version = cluster / "PG_VERSION"
    if not version.exists():
        return None
    major = version.read_text().strip()
    if not major.isdecimal():
        raise StackError(f"{version} is damaged. Restore the folder from a backup.")
    return int(major)


@contextmanager
def _open_cluster(cluster: Path) -> Iterator[int]:
    """Yields a descriptor of the data folder, after giving the folder to nobody if we are root."""
    # A folder that root has restored from a copy belongs to root.
    if os.geteuid() == 0 and cluster.stat().st_uid != NOBODY:
        for path in (*cluster.rglob("*"), cluster):
            os.chown(path, NOBODY, NOBODY, follow_symlinks=path == cluster)
    descriptor = os.open(cluster, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
