"""Converts the engine's faults and errors to the API's errors."""

from collections.abc import Iterator
from contextlib import contextmanager

from kozel.v1.errors_pb2 import ERROR_CODE_BAD_REQUEST, Error, ErrorCode
from kozel_api.refusal import RefusedError
from kozel_engine import Code, Fault, KozelError, NotationError, RulesError


def fault_to_proto(fault: Fault) -> Error:
    return Error(code=_code(fault.code), message=str(fault), round=fault.round or 0, move=fault.move or 0)


@contextmanager
def refusing_faults() -> Iterator[None]:
    """Turns the engine's errors into RefusedError. Use it around the engine on a caller's input."""
    try:
        yield
    except NotationError as error:
        raise RefusedError(ERROR_CODE_BAD_REQUEST, str(error)) from None
    except RulesError as error:
        raise RefusedError(_code(error.code), str(error), setting=error.setting) from None
    except KozelError as error:
        raise RefusedError(_code(error.code), str(error)) from None


def _code(code: Code) -> ErrorCode.ValueType:
    return ErrorCode.Value(f"ERROR_CODE_{code.name}")
