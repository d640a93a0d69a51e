import re
from base64 import urlsafe_b64decode
from datetime import time
from typing import Annotated

from pydantic import Field, FilePath, SecretStr, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError

from kozel_runtime.settings import CallsRating, CallsTable, HasTimeZone, UsesNats, UsesPostgres, UsesRedis

# Telegram refuses a button whose host has no dot.
_PUBLIC_ORIGIN = re.compile(r"https?://[\w-]+(\.[\w-]+)+(:[0-9]+)?/?")


class Settings(UsesPostgres, UsesRedis, UsesNats, CallsTable, CallsRating, HasTimeZone):
    # The regular evening's start, on the clocks of `time_zone`.
    evening: Annotated[str, Field(pattern=r"^(off|([01]?[0-9]|2[0-3]):[0-5][0-9])$")] = "20:00"
    practice_tables: bool = False
    # A guest who has not been seen for so many days is erased. 0 keeps guests for ever.
    guest_days: Annotated[int, Field(ge=0, le=36_500)] = 365
    telegram_token: SecretStr | None = None
    telegram_api_url: Annotated[str, Field(pattern=r"^https?://")] = "https://api.telegram.org"
    # The site's origin as browsers see it. It comes after the token, which its check reads.
    public_origin: str = ""
    push: bool = True
    push_hosts: str = (
        "fcm.googleapis.com,jmt17.google.com,"
        "*.push.services.mozilla.com,*.push.apple.com,*.notify.windows.com"
    )
    push_key: SecretStr | None = None
    # It replaces the public certificate authorities, for an operator who runs their own push service.
    push_ca_file: FilePath | None = None

    @field_validator("push_key")
    @classmethod
    def _check_push_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch(r"[A-Za-z0-9+/_-]{43}=?", key.get_secret_value().strip()):
            raise ValueError("it is 32 bytes in base64, as from `openssl rand -base64 32`")
        return key

    @property
    def push_key_bytes(self) -> bytes | None:
        return urlsafe_b64decode(self.push_key.get_secret_value().strip() + "=") if self.push_key else None

    @field_validator("public_origin")
    @classmethod
    def _check_origin_for_bot(cls, origin: str, info: ValidationInfo) -> str:
        if info.data.get("telegram_token") and not _PUBLIC_ORIGIN.fullmatch(origin):
            raise PydanticCustomError(
                "public_origin",
                "with KOZEL_TELEGRAM_TOKEN, it must be the address at which phones reach the site, "
                "as in https://kozel.example.kz",
            )
        return origin

    @property
    def evening_time(self) -> time | None:
        return None if self.evening == "off" else time.fromisoformat(self.evening.zfill(5))
