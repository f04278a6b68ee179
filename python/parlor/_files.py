"""Options, and the files that the library asks for or fills, since it opens none itself."""

import os
import shutil
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from ctypes import POINTER, byref, c_char, c_char_p, c_size_t, c_void_p, string_at
from pathlib import Path
from typing import Any, TypedDict
from uuid import uuid4

from ._calls import PROGRESS, Watch, call
from ._errors import Error, GuessWarning, InputError, message
from ._library import OptionsHandle, UniverseHandle, lib, signed, string, unsigned

FilePath = str | os.PathLike[str]
Folders = FilePath | Iterable[FilePath]
Sink = Callable[[bytes], object]

_GOLLY_RULES = [
    Path(os.environ.get("HOME", "/"), ".golly/Rules"),
    Path("/usr/local/share/golly/Rules"),
    Path("/usr/share/golly/Rules"),
]


class Options(TypedDict, total=False):
    """Each is as for the header's `parlor_options_set_` of that name. `rules` are folders of rule files."""

    rule: str
    board: str
    rules: Folders
    read_as: str
    live: str
    count_from: int
    b0: str
    engine: str
    threads: int
    memory: int


_CONVERTERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(["rule", "board", "read_as", "live", "b0", "engine"], string),
    "count_from": signed,
    "threads": unsigned,
    "memory": unsigned,
}


def _new_options() -> OptionsHandle:
    handle = OptionsHandle()
    call(lib.parlor_options_new, byref(handle))
    return handle


def scale(cell_size: int, picture_size: int) -> OptionsHandle:
    handle = _new_options()
    call(lib.parlor_options_set_picture, handle, unsigned(cell_size, 32), unsigned(picture_size, 32))
    return handle


def _set(handle: OptionsHandle, options: Options) -> OptionsHandle:
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"there is no option {name!r}; there are {', '.join(Options.__annotations__)}")
        if name != "rules" and value is not None:
            call(getattr(lib, f"parlor_options_set_{name}"), handle, _CONVERTERS[name](value))
    return handle


def _with_rule_files(
    work: Callable[[OptionsHandle, Watch], object], options: Options, beside: Iterable[Path] = ()
) -> None:
    given = options.get("rules") or ()
    folders = [given] if isinstance(given, str | os.PathLike) else given
    places = [*map(Path, folders), *beside, *_GOLLY_RULES]
    lent: list[bytes] = []

    def find(name: bytes, content: Any, length: Any) -> bool:
        files = (place / os.fsdecode(name + b".rule") for place in places)
        if file := next(filter(Path.is_file, files), None):
            lent.append(file.read_bytes())
            content[0], length[0] = lent[-1], len(lent[-1])
        return file is not None

    watch, handle = Watch(), _new_options()
    finder = watch.callback(find, c_char_p, POINTER(c_char_p), POINTER(c_size_t))

    def set_and_work() -> None:
        call(lib.parlor_options_set_rule_finder, handle, finder, None)
        work(_set(handle, options), watch)

    try:
        watch.aside(set_and_work)
    except Error as error:
        if "rules=" in str(error):
            error.args = (f"{error} (looked in {', '.join(map(str, places))})",)
        raise


def with_options(work: Callable[[OptionsHandle | None], object], options: Options) -> None:
    """Does `work`, which may name a rule. Few need a rule file, so the search is set up only on a refusal."""
    with suppress(InputError):
        work(_set(_new_options(), options) if options else None)
        return
    _with_rule_files(lambda handle, _: work(handle), options)


def read(path: FilePath, options: Options) -> UniverseHandle:
    universe = UniverseHandle()

    def stream(handle: OptionsHandle, watch: Watch) -> None:
        with Path(path).open("rb") as file:

            def supply(buffer: int, capacity: int, length: Any) -> None:
                length[0] = file.readinto((c_char * capacity).from_address(buffer))

            supplier = watch.callback(supply, c_void_p, c_size_t, POINTER(c_size_t))
            call(lib.parlor_universe_read, handle, supplier, None, byref(universe))

    try:
        _with_rule_files(stream, options, [Path(path).parent])
    except Error as error:
        error.args = (f"{path}: {error}",)
        raise
    return universe


def warn_of_notes(universe: UniverseHandle) -> None:
    number = 0
    while note := lib.parlor_universe_note(universe, number):
        warnings.warn(message(note), GuessWarning, stacklevel=3)
        number += 1


def write(sink: Sink, function: Any, *arguments: object) -> None:
    """Gives `sink` the output of a function that ends in `(write, progress, context, error)`."""
    watch = Watch()
    writer = watch.callback(lambda start, length: sink(string_at(start, length)), c_void_p, c_size_t)
    watch.aside(lambda: call(function, *arguments, writer, PROGRESS, watch.context))


def written(function: Any, *arguments: object) -> bytes:
    parts: list[bytes] = []
    write(parts.append, function, *arguments)
    return b"".join(parts)


def save(path: FilePath, function: Any, *arguments: object) -> None:
    """As `write`, to a file. One that is already there is replaced only by a whole one."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        with target.open("wb") as device:
            return write(device.write, function, *arguments)
    draft = target.with_name(f".parlor-{uuid4().hex}")
    try:
        with draft.open("xb") as file:
            write(file.write, function, *arguments)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        error.filename = os.fspath(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
