"""Making a universe from each thing that a `Pattern` can be made from."""

import os
import re
from collections.abc import Sequence
from ctypes import byref, c_int64
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from ._calls import call
from ._files import Options, read, with_options
from ._library import UniverseHandle, lib, string

CArea = c_int64 * 4


def empty(options: Options) -> UniverseHandle:
    """On the plane, unless the options name a board. The library's default is the classic torus."""
    if not options.get("board") and ":" not in (options.get("rule") or ""):
        options = {**options, "board": "plane"}
    return _made(lib.parlor_universe_new, options)


def board_of(universe: UniverseHandle) -> list[int]:
    """The x, y, width and height of a bounded board, or else zeros."""
    area = CArea()
    call(lib.parlor_universe_board, universe, area)
    return list(area)


def _made(function: Any, options: Options, *arguments: object) -> UniverseHandle:
    universe = UniverseHandle()
    with_options(lambda handle: call(function, handle, *arguments, byref(universe)), options)
    return universe


def catagolue_soup(name: str, options: Options) -> UniverseHandle:
    return _made(lib.parlor_universe_from_soup, options, string(name), None)


def _from_array(source: object, options: Options) -> UniverseHandle:
    import numpy

    given = numpy.asarray(source)
    if given.ndim != 2:
        raise ValueError(f"an array of cells has 2 dimensions, and this has {given.ndim}")
    with numpy.errstate(invalid="ignore"):
        states = numpy.ascontiguousarray(given, numpy.uint8)
    if given.dtype != numpy.uint8 and not numpy.array_equal(states, given):
        raise ValueError("an array of cells holds whole numbers from 0 to 255")
    rows, columns = states.shape
    return _from_states(states.ctypes.data, rows, columns, options)


def _from_rows(rows: Sequence[Any], options: Options) -> UniverseHandle:
    if rows and all(isinstance(row, tuple) and len(row) == 2 for row in rows):
        raise TypeError("pairs may be rows or coordinates; give rows as lists, or use Pattern.from_cells")
    if not all(isinstance(row, list | tuple) for row in rows):
        raise TypeError("a list of cells holds a list of states for each row")
    if not all(state in range(256) for row in rows for state in row):
        raise ValueError("a row of cells holds whole numbers from 0 to 255")
    columns = max(map(len, rows), default=0)
    states = b"".join(bytes(map(int, row)).ljust(columns, b"\0") for row in rows)
    return _from_states(states, len(rows), columns, options)


def _from_states(states: bytes | int, rows: int, columns: int, options: Options) -> UniverseHandle:
    universe = empty(options)
    x, y, width, height = board_of(universe)
    if width and (columns > width or rows > height):
        raise ValueError(f"an array of {columns}x{rows} cells does not fit on a board of {width}x{height}")
    call(lib.parlor_universe_set_states, universe, CArea(x, y, columns, rows), states, rows * columns)
    return universe


@cache
def _names_with_signs() -> frozenset[str]:
    """Those that would pass for a path or a pattern's text, such as "2c/3 wire" and "$rats"."""
    names = map(bytes.decode, takewhile(bool, map(lib.parlor_object_name, count())))
    return frozenset(name.lower() for name in names if "/" in name or "$" in name)


def _is_file_name(text: str) -> bool:
    has_extension = lib.parlor_format_of_path(os.fsencode(text)) is not None
    has_folder = os.sep in text and not re.match(r"x[spq]\d+_", text)  # An apgcode may end in "/rule".
    return has_extension or has_folder or os.path.isfile(text)  # noqa: PTH113 (Path's raises on a long name)


def universe_from(source: object, options: Options) -> UniverseHandle:
    if source is None:
        return empty(options)
    if isinstance(source, str):
        if source.lower() in _names_with_signs():
            return _made(lib.parlor_universe_from_name, options, string(source))
        if "!" in source or "$" in source or "\n" in source:
            source = source.encode()
        elif _is_file_name(source):
            source = Path(source)
        else:
            return _made(lib.parlor_universe_from_name, options, string(source))
    if isinstance(source, bytes):
        return _made(lib.parlor_universe_load, options, source, len(source))
    if isinstance(source, os.PathLike):
        return read(source, options)
    if hasattr(source, "__array__"):
        return _from_array(source, options)
    if isinstance(source, list | tuple):
        return _from_rows(source, options)
    raise TypeError(
        f"a Pattern is made from text, a name, a path or rows of cells, not a {type(source).__name__}; "
        "for coordinates, use Pattern.from_cells"
    )
