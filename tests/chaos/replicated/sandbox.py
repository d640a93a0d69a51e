"""Runs the trial in network, process, IPC and mount namespaces of its own.

They have no name, and no link to the machine's network. When the trial ends, however it ends, the kernel
kills every process in them and drops their links, packet filters and disks.
"""

import os
import signal

from kozel_cli.programs import ProgramMissingError
from kozel_cli.programs.process import spawn
from tests.chaos.replicated.programs import PROGRAMS, program

_MARK = "CHAOS_OUTER_NETWORK"


def is_inside():
    return os.environ.get(_MARK, _network()) != _network()


def run_inside(command):
    """Returns the command's exit status, or a message."""
    # Nothing can be fetched from inside.
    try:
        for each in PROGRAMS:
            program(each.commands[0])
    except ProgramMissingError as error:
        return str(error)
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    unshare = [program("unshare"), "--net", "--pid", "--ipc", "--mount-proc", "--kill-child"]
    # The shell stays as process 1, to reap what killed nodes leave.
    init = ["sh", "-c", '"$@"; exit $?', "sh"]
    with spawn([*unshare, *init, *command], env=environment | {_MARK: _network()}) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:
            process.kill()
            return 128 + signal.SIGINT


def _network():
    return str(os.stat("/proc/self/ns/net").st_ino)  # noqa: PTH116
