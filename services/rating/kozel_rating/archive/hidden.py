"""Deleted players and their pairs. Others' ratings follow from theirs, so those are kept but never shown."""

from sqlalchemy import ColumnElement, exists, func

from kozel_rating.storage.schema import hidden

# The lobby's reason for hiding them.
_REASON = "deleted"


def is_deleted(subject_id: ColumnElement[str] | str) -> ColumnElement[bool]:
    return exists().where(
        hidden.c.subject_id == subject_id, hidden.c.reason == _REASON, hidden.c.until > func.now()
    )
