"""The parts of the Bot API's `Update` that the bot reads. Pure."""

import re
from typing import NamedTuple

from pydantic import BaseModel, Field

from kozel_lobby.calls.call import language_or_default

KINDS = ["message", "my_chat_member"]
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+(\S+))?", re.ASCII)
_LABEL_LETTERS = 2


class User(BaseModel):
    first_name: str = ""
    language_code: str = ""

    @property
    def language(self) -> str:
        return language_or_default(self.language_code.partition("-")[0].lower())

    @property
    def label(self) -> str:
        """The start of the name, which is too little to identify a stranger who has used a player's link."""
        return "".join(filter(str.isalnum, self.first_name))[:_LABEL_LETTERS] + "…"


class Chat(BaseModel):
    id: int
    type: str
    title: str = ""

    @property
    def is_private(self) -> bool:
        return self.type == "private"


class Command(NamedTuple):
    name: str = ""
    argument: str = ""


class Message(BaseModel):
    chat: Chat
    sender: User = Field(default=User(), alias="from")
    text: str = Field(default="", repr=False)
    migrate_to_chat_id: int | None = None
    new_chat_title: str = ""

    def command_for(self, bot_name: str) -> Command:
        """Returns the command, or an empty one if there is none or it is for another bot."""
        found = _COMMAND.match(self.text.strip())
        if not found or (found[2] or bot_name).lower() != bot_name.lower():
            return Command()
        return Command(found[1].lower(), found[3] or "")


class ChatMember(BaseModel):
    status: str
    # Only the status `restricted` has it.
    is_member: bool = True


class Membership(BaseModel):
    """A change of the bot's own place in a chat. In a private one, it has been blocked or unblocked."""

    chat: Chat
    new_chat_member: ChatMember

    @property
    def is_out(self) -> bool:
        return self.new_chat_member.status in ("left", "kicked") or not self.new_chat_member.is_member


class Update(BaseModel):
    message: Message | None = None
    my_chat_member: Membership | None = None
