from sqlalchemy import BigInteger, Boolean, Column, DateTime, ForeignKey, Integer, Table, Text

from kozel_lobby.accounts.schema import players, sessions
from kozel_lobby.calls.schema import call_addresses
from kozel_lobby.storage.schema import flag_column, metadata, now_column

# The `channel` of players' chats and clubs' groups in `call_addresses`, and the `provider` of replies too.
CHANNEL = "telegram"

telegram_links = Table(
    "telegram_links",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("chat_id", BigInteger, nullable=False, unique=True),
    # Null while calls are stopped, as when the user has blocked the bot.
    Column("address_id", ForeignKey(call_addresses.c.id, ondelete="SET NULL"), unique=True),
    Column("label", Text, nullable=False),
    # It counts only while there is no address, whose language follows the player's.
    Column("language", Text, nullable=False),
    # The chat may set a new password.
    flag_column("is_confirmed"),
    now_column(),
)

telegram_groups = Table(
    "telegram_groups",
    metadata,
    # No foreign key, since the group is told after the club has closed.
    Column("club_id", Text, primary_key=True),
    Column("address_id", ForeignKey(call_addresses.c.id, ondelete="CASCADE"), nullable=False, unique=True),
    Column("linked_by", ForeignKey(players.c.id), nullable=False, index=True),
    # These two limit how many results of matches are posted in an hour.
    now_column("counted_since"),
    Column("matches_counted", Integer, nullable=False, server_default="0"),
)

telegram_link_codes = Table(
    "telegram_link_codes",
    metadata,
    # The hash of the code, which is stored nowhere.
    Column("id", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("session", ForeignKey(sessions.c.id, ondelete="CASCADE"), nullable=False, index=True),
    # Null for a player's own chat.
    Column("club_id", Text),
    Column("language", Text, nullable=False),
    # A chat of another player's that has brought the code, and has been asked whether to switch.
    Column("offered_to", BigInteger),
    now_column(),
)

telegram_sign_in_codes = Table(
    "telegram_sign_in_codes",
    metadata,
    # The hash of the code, which is stored nowhere.
    Column("id", Text, primary_key=True),
    Column(
        "player_id", ForeignKey(telegram_links.c.player_id, ondelete="CASCADE"), nullable=False, index=True
    ),
    # False for the code in a call's button.
    Column("was_asked_for", Boolean, nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    # The session and the request that have spent it, so that a repeat succeeds.
    Column("session", Text),
    Column("request_hash", Text),
    now_column(),
)
