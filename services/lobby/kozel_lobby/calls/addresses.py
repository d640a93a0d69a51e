"""Where calls go: a player's browsers and chats, and groups. Each channel adds its own."""

from dataclasses import asdict, dataclass, field

from sqlalchemy import ColumnElement, delete, or_, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.call_pb2 import CallAddress
from kozel_api.times import timestamp
from kozel_lobby.calls.call import LANGUAGES, language_or_default
from kozel_lobby.calls.schema import call_addresses
from kozel_lobby.storage.ids import new_id

MAX_LABEL = 40
_c = call_addresses.c


@dataclass(frozen=True)
class Address:
    channel: str
    # Whose servers take the message. It labels metrics, so there are only a few.
    provider: str
    target: str = field(repr=False)
    language: str
    # None for a group, which only `outbox.place_at` reaches.
    player_id: str | None = None
    # If it is set, the address is deleted when that session ends.
    session: str | None = field(default=None, repr=False)
    label: str = ""
    details: bytes = field(default=b"", repr=False)


def clean_label(label: str) -> str:
    return "".join(filter(str.isprintable, label))[:MAX_LABEL]


async def add_address(db: AsyncConnection, address: Address) -> str:
    """Adds the address or renews it, and returns its id.

    A target has one owner. If it was another's, it gets a new id, and their unsent calls are dropped.
    """
    await _remove(
        db, is_at(address.channel, address.target), _c.player_id.is_distinct_from(address.player_id)
    )
    values = asdict(address) | {
        "label": clean_label(address.label),
        "language": language_or_default(address.language),
        "is_off": False,
    }
    # Setting a key's column would lock the row against whoever is placing a call to it.
    renewed = {name: value for name, value in values.items() if name not in ("channel", "target")}
    row = insert(call_addresses).values(id=new_id(), **values)
    upsert = row.on_conflict_do_update(index_elements=["channel", "target"], set_=renewed)
    address_id: str = (await db.execute(upsert.returning(_c.id))).scalar_one()
    return address_id


async def remove_address(db: AsyncConnection, address_id: str) -> None:
    await _remove(db, _c.id == address_id)


async def remove_own(db: AsyncConnection, player_id: str, address_id: str) -> None:
    """Removes an address if it belongs to one of the player's sessions."""
    await _remove(db, _c.id == address_id, _c.player_id == player_id, _c.session.is_not(None))


async def remove_target(db: AsyncConnection, channel: str, target: str) -> None:
    await _remove(db, is_at(channel, target))


async def remove_others_of_session(db: AsyncConnection, session: str, *, but: str) -> None:
    await _remove(db, _c.session == session, _c.id != but)


async def remove_addresses_of(db: AsyncConnection, player_id: str) -> None:
    await _remove(db, _c.player_id == player_id)


async def addresses_of(
    db: AsyncConnection, player_id: str, session: str = "", *, even_off: bool = False
) -> list[CallAddress]:
    """Returns a player's addresses as they may be shown, oldest first."""
    query = select(*_c["id", "channel", "label", "language", "created_at", "session", "is_off"])
    rows = await db.execute(query.where(_c.player_id == player_id).order_by(_c.created_at, _c.id))
    return [
        CallAddress(
            id=row.id,
            channel=row.channel,
            label=row.label,
            language=row.language,
            created_at=timestamp(row.created_at),
            this_session=row.session == session,
        )
        for row in rows
        if even_off or not row.is_off
    ]


async def set_language(db: AsyncConnection, player_id: str, session: str, language: str) -> None:
    """Sets the language of this session's address, and of the player's that belong to no session."""
    if language in LANGUAGES:
        mine = (_c.player_id == player_id) & or_(_c.session == session, _c.session.is_(None))
        await db.execute(
            update(call_addresses).where(mine, _c.language != language).values(language=language)
        )


def is_at(channel: str, target: str) -> ColumnElement[bool]:
    return (_c.channel == channel) & (_c.target == target)


async def _remove(db: AsyncConnection, *which: ColumnElement[bool]) -> None:
    await db.execute(delete(call_addresses).where(*which))
