"""What a feature has to say to somebody who is not looking at the site."""

from typing import NamedTuple

from kozel.v1.call_pb2 import CallKind


class Text(NamedTuple):
    """Plain text, in each language."""

    kk: str
    ru: str
    en: str

    @classmethod
    def same(cls, text: str) -> "Text":
        """Returns text that needs no translation, such as a name."""
        return cls(text, text, text)

    def format(self, **values: object) -> "Text":
        """Fills in the `{names}`. A value that is itself a Text is taken in the same language."""

        def filled(language: str, template: str) -> str:
            own = {
                name: getattr(value, language) for name, value in values.items() if isinstance(value, Text)
            }
            return template.format_map(values | own)

        return Text(*map(filled, self._fields, self))


LANGUAGES = Text._fields
DEFAULT_LANGUAGE = "ru"
NO_TEXT = Text.same("")


def language_or_default(language: str) -> str:
    return language if language in LANGUAGES else DEFAULT_LANGUAGE


class Call(NamedTuple):
    kind: CallKind.ValueType
    # What it is about, such as f"check:{id}". A later call on a topic replaces an unsent or a shown one.
    topic: str
    title: Text
    body: Text
    # The page that one tap opens.
    path: str
    # After this it is stale, and is dropped.
    seconds_good: float
    # The player asked for this very call, as by "call me" or by playing a match. Neither quiet hours nor the
    # daily cap stop it, and it does not count towards the cap.
    asked_for: bool = False
    # Unless the call is `asked_for`, nobody gets it who has had one with this cause in the last
    # `seconds_between`, which is at most a day. So f"invitation:{sender_id}" keeps a sender from pestering.
    cause: str = ""
    seconds_between: float = 0
