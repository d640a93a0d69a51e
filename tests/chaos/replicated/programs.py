"""The programs of the replicated trial, found or fetched as `kozel up` does its own."""

from dataclasses import replace
from functools import cache

from kozel_cli.programs import find
from kozel_cli.programs.catalogue import NATS, REDIS, Program, postgres_of


def _from_debian(command, package, oldest, **details):
    return Program(
        name=command,
        title=package,
        commands=(command,),
        oldest=oldest,
        conda_spec=None,
        debian_packages=(package,),
        install_line=f"sudo apt-get install {package}",
        **details,
    )


PROGRAMS = (
    replace(REDIS, companions=("redis-cli",)),
    NATS,
    replace(
        postgres_of(15),
        companions=("initdb", "pg_basebackup", "pg_controldata", "pg_ctl", "pg_isready", "pg_rewind"),
    ),
    _from_debian("etcd", "etcd-server", (3, 4), version_line=b"etcd Version"),
    _from_debian("haproxy", "haproxy", (2, 4), version_args=("-v",), version_line=b"HAProxy version"),
    _from_debian("ip", "iproute2", (5, 0), version_args=("-V",)),
    _from_debian("nft", "nftables", (1, 0)),
    _from_debian("unshare", "util-linux", (2, 36)),
)


@cache
def program(command):
    """Returns the path of `redis-server`, `etcd`, and so on."""
    return find(next(each for each in PROGRAMS if command in each.commands))
