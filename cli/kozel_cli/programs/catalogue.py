"""The programs, the versions that will do, and what each source calls them."""

from dataclasses import dataclass, replace

Version = tuple[int, int]


@dataclass(frozen=True)
class Program:
    name: str
    title: str
    commands: tuple[str, ...]
    """The names it is installed under, the usual one first."""
    oldest: Version
    conda_spec: str | None
    debian_packages: tuple[str, ...]
    install_line: str
    companions: tuple[str, ...] = ()
    """Commands that must be in the same folder."""
    version_args: tuple[str, ...] = ("--version",)
    version_line: bytes | tuple[bytes, ...] = b""
    """How the line with the version begins, if it is not the last."""
    tells_version: bool = True
    """If it does not, any build that runs will do."""
    major: int | None = None
    unprivileged: bool = False
    """It refuses to run as root."""

    def accepts(self, version: Version) -> bool:
        return version >= self.oldest if self.major is None else version[0] == self.major


REDIS = Program(
    name="redis",
    title="Redis",
    commands=("redis-server",),
    oldest=(7, 0),
    conda_spec="redis-server >=7",
    debian_packages=("redis-server",),
    install_line="sudo apt-get install redis-server",
)
NATS = Program(
    name="nats",
    title="NATS",
    commands=("nats-server",),
    oldest=(2, 9),
    conda_spec="nats-server >=2.9",
    debian_packages=("nats-server",),
    install_line="sudo apt-get install nats-server",
)
POSTGRES = Program(
    name="postgres",
    title="PostgreSQL",
    commands=("postgres",),
    companions=("initdb",),
    oldest=(15, 0),
    conda_spec="postgresql >=15",
    debian_packages=("postgresql",),
    install_line="sudo apt-get install postgresql",
    unprivileged=True,
)
CADDY = Program(
    name="caddy",
    title="Caddy",
    commands=("caddy",),
    oldest=(2, 6),
    conda_spec="caddy >=2.6",
    debian_packages=("caddy",),
    install_line="sudo apt-get install caddy",
    version_args=("version",),
)
NODE = Program(
    name="node",
    title="Node.js",
    commands=("node",),
    companions=("npm",),
    oldest=(20, 19),
    conda_spec="nodejs >=22.12,<23",
    # Debian's build loads parts of itself from /usr/share, so it only runs when really installed.
    debian_packages=(),
    install_line="nvm install 22",
)
CHROMIUM = Program(
    name="chromium",
    title="Chromium",
    # The headless shell opens a page for a fraction of the whole browser's work.
    commands=("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    oldest=(120, 0),
    conda_spec=None,
    # DejaVu has the Russian and the Kazakh letters.
    debian_packages=("chromium-headless-shell", "fonts-dejavu-core"),
    install_line="sudo apt-get install chromium",
)
HELM = Program(
    name="helm",
    title="Helm",
    commands=("helm",),
    oldest=(3, 14),
    conda_spec="kubernetes-helm >=3.14",
    debian_packages=(),
    install_line="snap install helm --classic",
    version_args=("version", "--short"),
)
PROMETHEUS = Program(
    name="prometheus",
    title="Prometheus",
    commands=("prometheus",),
    companions=("promtool",),
    oldest=(2, 42),
    conda_spec=None,
    # It has promtool, or depends on the package that does.
    debian_packages=("prometheus",),
    install_line="sudo apt-get install prometheus",
    version_line=b"prometheus, version",
)
CURL = Program(
    name="curl",
    title="curl",
    commands=("curl",),
    oldest=(7, 0),
    conda_spec="curl",
    debian_packages=("curl",),
    install_line="sudo apt-get install curl",
    version_line=b"curl ",
)
TRAEFIK = Program(
    name="traefik",
    title="Traefik",
    commands=("traefik",),
    oldest=(3, 1),
    conda_spec="traefik >=3.1",
    debian_packages=(),
    install_line="conda install --channel conda-forge traefik",
    version_args=("version",),
    version_line=b"Version:",
)
ACTIONLINT = Program(
    name="actionlint",
    title="actionlint",
    commands=("actionlint",),
    oldest=(1, 7),
    conda_spec="actionlint >=1.7",
    debian_packages=(),
    install_line="brew install actionlint",
    version_line=(b"1.", b"v1."),
)
PEBBLE = Program(
    name="pebble",
    title="Pebble",
    commands=("pebble",),
    companions=("pebble-challtestsrv",),
    oldest=(2, 4),
    conda_spec=None,
    debian_packages=("pebble",),
    install_line="sudo apt-get install pebble",
    version_args=("-h",),
    tells_version=False,
)
PGBOUNCER = Program(
    name="pgbouncer",
    title="PgBouncer",
    commands=("pgbouncer",),
    oldest=(1, 18),
    conda_spec=None,
    debian_packages=("pgbouncer",),
    install_line="sudo apt-get install pgbouncer",
    version_line=b"PgBouncer",
    unprivileged=True,
)

PROGRAMS = {
    program.name: program
    for program in (
        REDIS,
        NATS,
        POSTGRES,
        CADDY,
        NODE,
        CHROMIUM,
        HELM,
        PROMETHEUS,
        CURL,
        TRAEFIK,
        ACTIONLINT,
        PEBBLE,
        PGBOUNCER,
    )
}


def postgres_of(major: int) -> Program:
    """Returns the PostgreSQL of one major version: no other can open that version's data folder."""
    return replace(
        POSTGRES,
        title=f"PostgreSQL {major}",
        major=major,
        conda_spec=f"postgresql {major}.*",
        debian_packages=(f"postgresql-{major}",),
        install_line=f"sudo apt-get install postgresql-{major}",
    )


def postgres_from(major: int) -> Program:
    """Returns the PostgreSQL that can load a dump of this major version."""
    return replace(POSTGRES, oldest=(major, 0), conda_spec=f"postgresql >={major}")


def postgres_tools_of(major: int) -> Program:
    """Returns pg_dump and pg_restore, for a server that came without them."""
    return replace(
        postgres_of(major),
        name="pg-tools",
        title=f"pg_dump {major}",
        commands=("pg_dump",),
        companions=("pg_restore",),
        debian_packages=(f"postgresql-client-{major}",),
        install_line=f"sudo apt-get install postgresql-client-{major}",
        unprivileged=False,
    )
