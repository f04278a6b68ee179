"""Calling the library, so that a status raises and Ctrl-C stops the work. Other threads run meanwhile.

Python runs a signal's handler when it next runs any code, which in a long call is on entering a callback,
before any `try` in it. ctypes would print the KeyboardInterrupt and go on. Two ways round that are here.
"""

import threading
from array import array
from collections.abc import Callable, Iterator
from ctypes import CFUNCTYPE, byref, c_bool, c_size_t, c_void_p, create_string_buffer
from typing import Any

from ._errors import exception
from ._library import PROGRESS_FN, lib


def call(function: Any, *arguments: object) -> None:
    """Calls a function that returns a status, adding its last argument."""
    error = c_void_p()
    if status := function(*arguments, error):
        raise exception(status, error)


def text(function: Any, *arguments: object) -> str:
    """What a function writes to `(buffer, capacity, needed)`."""
    needed = c_size_t()
    call(function, *arguments, None, 0, byref(needed))
    buffer = create_string_buffer(needed.value)
    call(function, *arguments, buffer, needed, None)
    return buffer.value.decode()


def coordinates(function: Any, *arguments: object) -> list[tuple[int, int]]:
    """As `text`, for a list of x, y, x, y..."""
    needed = c_size_t()
    call(function, *arguments, None, 0, byref(needed))
    numbers = array("q", [0]) * needed.value
    call(function, *arguments, *numbers.buffer_info(), None)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


class Watch:
    """The context for `PROGRESS`: a generator, since one that is resumed is already inside its `try`."""

    def __init__(self) -> None:
        self.raised: list[BaseException] = []
        self._answers = self._answer(self.raised)
        next(self._answers)
        self.context = id(self._answers)

    @staticmethod
    def _answer(raised: list[BaseException]) -> Iterator[bool]:
        try:
            while not raised:
                yield True
        except GeneratorExit:
            raise
        except BaseException as interruption:
            raised.append(interruption)
        while True:
            yield False

    def callback(self, work: Callable[..., object], *types: Any) -> Any:
        """`work` as a C callback with a context and then `types`. It fails if that raises or is False."""

        def guarded(_context: object, *arguments: object) -> bool:
            try:
                return not self.raised and work(*arguments) is not False
            except BaseException as failure:
                self.raised.append(failure)
                return False

        return CFUNCTYPE(c_bool, c_size_t, *types)(guarded)

    def aside(self, work: Callable[[], object]) -> None:
        """Does `work`, whose calls take this watch's callbacks, off the one thread that signals interrupt."""
        done = threading.Event()

        def guarded() -> None:
            try:
                work()
            except BaseException as failure:
                self.raised.append(failure)
            finally:
                done.set()

        if threading.current_thread() is not threading.main_thread():
            guarded()
        else:
            try:
                threading.Thread(target=guarded).start()
                done.wait()
            except BaseException as interruption:
                # The work stops at its next callback, and holds what it uses until then.
                self.raised.append(interruption)
                raise
        if self.raised:
            raise self.raised[0]


PROGRESS = PROGRESS_FN(next)

# Those that are not in use, since making one costs as much as a short call does.
_watches: list[Watch] = []


def long_call(function: Any, arguments: tuple[object, ...], *outputs: object) -> None:
    """As `call`, with a progress callback and its context between `arguments` and `outputs`."""
    try:
        watch = _watches.pop()
    except IndexError:
        watch = Watch()
    error = c_void_p()
    status = function(*arguments, PROGRESS, watch.context, *outputs, error)
    if watch.raised:
        lib.parlor_error_free(error)
        raise watch.raised.pop()
    _watches.append(watch)
    if status:
        raise exception(status, error)
