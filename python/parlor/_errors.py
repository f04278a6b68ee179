"""The library's statuses and notes, as exceptions and warnings."""

from ctypes import c_void_p

from . import _library as c
from ._library import lib


class Error(Exception):
    """A call into the library failed. `line` and `column` count from 1, and are 0 where there is none."""

    line = 0
    column = 0


class InputError(Error, ValueError):
    """A pattern, rule or argument is malformed, or asks for what is not supported."""


class LimitError(Error, OverflowError):
    """A result is too large, or a fixed limit was passed."""


class OutOfMemoryError(Error, MemoryError):
    """The pattern's budget or the machine's memory ran out."""


class UndecidedError(Error):
    """A pattern was not seen to settle, so it has no census; or a search gave up."""


class GuessWarning(UserWarning):
    """Something was guessed in reading a pattern, or lost in writing one."""


_KINDS = {
    c.ERROR_ARGUMENT: InputError,
    c.ERROR_INPUT: InputError,
    c.ERROR_UNSUPPORTED: InputError,
    c.ERROR_OVERFLOW: LimitError,
    c.ERROR_LIMIT: LimitError,
    c.ERROR_MEMORY: OutOfMemoryError,
    c.ERROR_CANCELLED: UndecidedError,
}


def message(error: c_void_p | int) -> str:
    """An error or a note in words, with its place and the keyword that follows its advice."""
    text: str = lib.parlor_error_message(error).decode()
    if line := lib.parlor_error_line(error):
        column = lib.parlor_error_column(error)
        text = f"line {line}, column {column}: {text}" if column else f"line {line}: {text}"
    # A near name is in the message already, and is no keyword.
    if (option := lib.parlor_error_option(error)) not in (None, b"name"):
        value = (lib.parlor_error_option_value(error) or b"...").decode()
        text += f" with {option.decode()}={value if value == '...' or value.isdigit() else repr(value)}"
    return text


def exception(status: int, error: c_void_p) -> Error:
    """Takes over `error`, and frees it."""
    made = _KINDS.get(status, Error)(message(error))
    made.line, made.column = lib.parlor_error_line(error), lib.parlor_error_column(error)
    lib.parlor_error_free(error)
    return made
