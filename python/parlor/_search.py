"""Finding patterns, as `life_search` does."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from ctypes import byref
from pathlib import Path
from typing import Literal

from ._calls import call, long_call, text
from ._files import FilePath, Options, with_options
from ._library import Handle, UniverseHandle, lib, string
from ._pattern import Pattern, _universe_of, _wrap

Goal = Literal["oscillator", "spaceship", "still-life", "predecessor", "grid", "catalyst"]
Term = str | float | bool | tuple[int, ...] | None


class SearchHandle(Handle, free=lib.parlor_search_free):
    pass


def _spelled(value: Term) -> bytes:
    if isinstance(value, tuple):
        *corner, width, height = value
        return string(",".join([*map(str, corner), f"{width}x{height}"]))
    return string(str(value).lower() if isinstance(value, bool) else str(value))


def _grid_bytes(grid: FilePath | bytes) -> bytes:
    if isinstance(grid, str) and "\n" in grid:
        return grid.encode()
    return grid if isinstance(grid, bytes) else Path(os.fspath(grid)).read_bytes()


def _solutions(handle: SearchHandle) -> Iterator[Pattern]:
    while True:
        solution = UniverseHandle()
        long_call(lib.parlor_search_next, (handle,), solution)
        if not solution:
            return
        yield _wrap(solution)


def search(
    goal: Goal,
    start: Pattern | FilePath | bytes | None = None,
    *,
    still_lifes: Iterable[Pattern | str] = (),
    rule: str | None = None,
    threads: int = 0,
    memory: int = 0,
    **terms: Term,
) -> Iterator[Pattern]:
    """The solutions, as they are found: one, or more with `all=True`, with `smallest=True` or for catalysts.

    The iterator ends only once it is proved that there are no more. At `time_limit` it raises UndecidedError.
    `start` is the pattern to complete, go back from or catalyse, or a grid's text or file. `terms` are the
    flags of `life_search`, and `box` may be (width, height) or (x, y, width, height).

    >>> next(search("spaceship", velocity="c/4 diagonal")).population
    5
    """
    ruled = Options() if rule is None else Options(rule=rule)

    def pattern_of(source: Pattern | FilePath | bytes) -> Pattern:
        if not isinstance(source, Pattern):
            return Pattern(source, **ruled)
        return source if rule is None else source.with_rule(rule)

    handle = SearchHandle()
    universe = None if start is None or goal == "grid" else _universe_of(pattern_of(start))
    with_options(
        lambda options: call(
            lib.parlor_search_new, options, string(goal), universe or UniverseHandle(), byref(handle)
        ),
        {**ruled, "threads": threads, "memory": memory},
    )
    if goal == "grid" and start is not None:
        if isinstance(start, Pattern):
            raise TypeError("a grid has unknown cells, so give its text or its file, and not a Pattern")
        grid = _grid_bytes(start)
        call(lib.parlor_search_set_grid, handle, grid, len(grid))
    for still_life in still_lifes:
        call(lib.parlor_search_add_catalyst, handle, _universe_of(pattern_of(still_life)))
    for name, value in terms.items():
        if value is not None:
            call(lib.parlor_search_set, handle, string(name), _spelled(value))
    # Terms that do not go together are refused now, and not at the first solution.
    text(lib.parlor_search_describe, handle, b"goal")
    return _solutions(handle)
