"""Pieces of SQL that several stores use."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import ARRAY, ColumnElement, Float, Text, any_, cast, func, literal


def among(column: ColumnElement[str], values: Iterable[str]) -> ColumnElement[bool]:
    """As IN, but with one parameter however many the values."""
    return column == any_(literal(list(values), ARRAY(Text)))


def seconds_since(time: ColumnElement[datetime]) -> ColumnElement[float]:
    return cast(func.extract("epoch", func.clock_timestamp() - time), Float)
