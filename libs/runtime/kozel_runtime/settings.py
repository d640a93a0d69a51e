"""Settings come from KOZEL_* variables. Each service puts together the groups that it needs."""

from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, FilePath, SecretStr, field_validator, model_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from kozel_runtime.nats_url import parse_nats_url
from kozel_runtime.redis_durability import REQUIRED
from kozel_runtime.redis_url import check_redis_url

Port = Annotated[int, Field(ge=0, le=65535)]

# What an editor or `echo` puts around a value in a file: line ends, tabs and a byte order mark.
_FILE_MARKS = "\r\n\t\ufeff"


def trimmed(name: str, value: str) -> str:
    """Returns a setting's value without what a file adds. A secret's or a password's spaces are its own."""
    return value.strip(_FILE_MARKS if name.lower().endswith(("secret", "password")) else _FILE_MARKS + " ")


def _check_fits_header(secret: SecretStr) -> SecretStr:
    text = secret.get_secret_value()
    if not (text.isascii() and text.isprintable() and len(text) <= 4096):
        raise PydanticCustomError(
            "header",
            "it must be one line of at most 4096 Latin letters, digits and punctuation marks, "
            "as from `openssl rand -hex 32`",
        )
    return secret


# A secret that is sent in a header of HTTP or gRPC.
HeaderSecret = Annotated[SecretStr, AfterValidator(_check_fits_header)]


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KOZEL_", hide_input_in_errors=True, env_ignore_empty=True)

    secret: Annotated[HeaderSecret, Field(min_length=32)]
    host: str = "127.0.0.1"
    port: Port = 50051
    ops_host: str = "127.0.0.1"
    ops_port: Port = 9090
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    otlp_endpoint: str | None = None
    trace_ratio: Annotated[float, Field(ge=0, le=1)] = 0.01
    drain_seconds: Annotated[float, Field(ge=0, le=60)] = 0
    time_scale: Annotated[float, Field(gt=0, le=100)] = 1

    @model_validator(mode="before")
    @classmethod
    def _trim(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Trims each value. One that is then empty counts as not set."""
        values = {
            name: trimmed(name, value) if isinstance(value, str) else value for name, value in values.items()
        }
        return {name: value for name, value in values.items() if value != ""}


class HasTimeZone(ServiceSettings):
    # It is used for the site's evening, and to name a time to a reader whose own zone is unknown.
    time_zone: ZoneInfo = ZoneInfo("Asia/Almaty")


class UsesRedis(ServiceSettings):
    redis_url: SecretStr
    redis_ca_file: FilePath | None = None
    redis_sentinel_password: SecretStr | None = None
    # The default is 1 with Sentinel, and 0 without.
    redis_replicas: Annotated[int, Field(ge=0, le=8)] | None = None
    redis_vouch: Annotated[frozenset[str], NoDecode] = frozenset()

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: SecretStr) -> SecretStr:
        check_redis_url(url.get_secret_value())
        return url

    @field_validator("redis_vouch", mode="before")
    @classmethod
    def _split_vouched(cls, names: str | frozenset[str]) -> frozenset[str]:
        vouched = frozenset(names.replace(",", " ").split() if isinstance(names, str) else names)
        if not vouched.issubset(REQUIRED):
            raise ValueError(f"it may name only {', '.join(REQUIRED)}")
        return vouched


class UsesNats(ServiceSettings):
    nats_url: SecretStr
    nats_ca_file: FilePath | None = None
    # The default is 3 if NATS is a cluster, and otherwise 1.
    nats_replicas: Annotated[int, Field(ge=1, le=5)] | None = None

    @field_validator("nats_url")
    @classmethod
    def _check_nats_url(cls, url: SecretStr) -> SecretStr:
        try:
            parse_nats_url(url.get_secret_value())
        except ValueError as error:
            raise PydanticCustomError("nats_url", "it {problem}", {"problem": str(error)}) from None
        return url


class UsesPostgres(ServiceSettings):
    postgres_url: SecretStr
    postgres_ca_file: FilePath | None = None


class CallsTable(ServiceSettings):
    table_target: str


class CallsLobby(ServiceSettings):
    lobby_target: str


class CallsRating(ServiceSettings):
    rating_target: str
