"""`Pattern`: a universe that never changes, so that any number of threads may share it."""

from __future__ import annotations

import os
import warnings
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from ctypes import POINTER, byref, c_bool, c_int32, c_uint8, c_uint64, c_void_p
from enum import IntEnum
from itertools import count, takewhile
from operator import index
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, overload

from . import _files
from . import _library as c
from ._calls import PROGRESS, Watch, call, coordinates, long_call, text
from ._errors import GuessWarning, InputError, UndecidedError, exception
from ._files import FilePath, Folders, Options
from ._library import ReportHandle, UniverseHandle, lib, signed, string, unsigned
from ._report import Census, Object, Report, census_of, objects_of, report_of
from ._sources import CArea, board_of, catagolue_soup, empty, universe_from

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Likeness = Literal["same", "shifted", "turned", "different"]
_LIKENESSES: tuple[Likeness, ...] = ("same", "shifted", "turned", "different")


class Area(NamedTuple):
    """A rectangle of cells, by its top-left cell and its size."""

    x: int
    y: int
    width: int
    height: int


class Symmetry(IntEnum):
    """The symmetries of the square. Turns are clockwise, as y is downwards."""

    IDENTITY = 0
    ROTATE_90 = 1
    ROTATE_180 = 2
    ROTATE_270 = 3
    FLIP_X = 4
    FLIP_Y = 5
    SWAP_XY = 6
    SWAP_XY_FLIP = 7


class Match(NamedTuple):
    """A place where a pattern was found. What lies there is `pattern[phase].transform(symmetry)`, moved."""

    area: Area
    phase: int
    symmetry: Symmetry


def names() -> list[str]:
    """The names of the objects that `Pattern` knows."""
    return [name.decode() for name in takewhile(bool, map(lib.parlor_object_name, count()))]


def _wrap(universe: UniverseHandle) -> Pattern:
    pattern = object.__new__(Pattern)
    pattern._universe = universe
    return pattern


def _unpickled(macrocell: bytes) -> Pattern:
    return Pattern(macrocell, read_as="mc")


def _universe_of(pattern: Pattern) -> UniverseHandle:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"this takes a Pattern, not a {type(pattern).__name__}")
    return pattern._universe


def _sought(
    pattern: Pattern, dead: Pattern | None, any_orientation: bool, any_phase: bool
) -> tuple[object, ...]:
    return _universe_of(pattern), None if dead is None else _universe_of(dead), any_orientation, any_phase


class Pattern:
    """Cells with their rule, board and generation. x grows to the right and y downwards.

    `source` is the text or bytes of a pattern file, a well-known object's name, an apgcode, a file's path,
    or states by row and column, as a numpy array or a list of lists. With none, the pattern is empty.
    """

    __slots__ = ("_universe",)
    _universe: UniverseHandle

    def __init__(
        self,
        source: FilePath | bytes | NDArray[Any] | Sequence[Sequence[int]] | None = None,
        **options: Unpack[Options],
    ) -> None:
        if isinstance(source, Pattern):
            raise TypeError(
                "this is already a Pattern; for another rule or board, use with_rule or with_board"
            )
        self._universe = universe_from(source, options)
        _files.warn_of_notes(self._universe)

    @staticmethod
    def from_cells(cells: Iterable[Iterable[int]], state: int = 1, **options: Unpack[Options]) -> Pattern:
        """A pattern with a cell in `state` at each (x, y)."""
        universe, numbers = empty(options), array("q", [number for x, y in cells for number in (x, y)])
        call(lib.parlor_universe_set_cells, universe, *numbers.buffer_info(), unsigned(state, 8))
        return _wrap(universe)

    @staticmethod
    def soup(seed: int, density: float = 0.5, **options: Unpack[Options]) -> Pattern:
        """The soup of `game_of_life --random --seed`: 16x16 cells on the plane, or all of a bounded board."""
        universe = empty(options)
        call(lib.parlor_universe_randomize, universe, unsigned(seed), float(density))
        return _wrap(universe)

    @staticmethod
    def from_soup(name: str, **options: Unpack[Options]) -> Pattern:
        """The soup of `game_of_life --soup`, from Catagolue's id with any symmetry: "D8_1/k_demo7"."""
        return _wrap(catagolue_soup(name, options))

    def _edited(self, function: Any, *arguments: object) -> Pattern:
        copy, error = UniverseHandle(), c_void_p()
        status = lib.parlor_universe_clone(self._universe, copy, error) or function(copy, *arguments, error)
        if status:
            raise exception(status, error)
        return _wrap(copy)

    @overload
    def __getitem__(self, key: SupportsIndex) -> Pattern: ...
    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...
    def __getitem__(self, key: SupportsIndex | tuple[int, int]) -> Pattern | int:
        """`p[n]` is the pattern n generations on, and `p[x, y]` is a cell's state.

        `p[-n]` goes back, if the pattern repeats or is made of parts that do and had not yet met.
        """
        if isinstance(key, tuple):
            (x, y), state = key, c_uint8()
            call(lib.parlor_universe_get_state, self._universe, signed(x), signed(y), byref(state))
            return state.value
        generations, copy = index(key), UniverseHandle()
        call(lib.parlor_universe_clone, self._universe, copy)
        if generations < 0:
            long_call(lib.parlor_universe_rewind, (copy, unsigned(-generations)))
        elif generations >> 64:
            long_call(lib.parlor_universe_step_text, (copy, b"%d" % generations))
        else:
            long_call(lib.parlor_universe_step, (copy, generations))
        return _wrap(copy)

    def shift(self, dx: int, dy: int) -> Pattern:
        """Moved `dx` cells right and `dy` down."""
        return self._edited(lib.parlor_universe_shift, signed(dx), signed(dy))

    def transform(self, symmetry: Symmetry) -> Pattern:
        """Turned or mirrored about (0, 0), or about the middle of a bounded board."""
        return self._edited(lib.parlor_universe_transform, unsigned(symmetry, 31))

    def rotate(self, quarter_turns: int = 1) -> Pattern:
        """Turned clockwise."""
        return self._edited(lib.parlor_universe_transform, index(quarter_turns) % 4)

    def flip_x(self) -> Pattern:
        """Mirrored from left to right."""
        return self.transform(Symmetry.FLIP_X)

    def flip_y(self) -> Pattern:
        """Mirrored from top to bottom."""
        return self.transform(Symmetry.FLIP_Y)

    def extract(self, area: tuple[int, int, int, int]) -> Pattern:
        """Only the cells in (x, y, width, height), each in its place."""
        part = UniverseHandle()
        call(lib.parlor_universe_extract, self._universe, CArea(*map(signed, Area(*area))), byref(part))
        return _wrap(part)

    def clear(self, area: tuple[int, int, int, int]) -> Pattern:
        """Without the cells in (x, y, width, height)."""
        return self._edited(lib.parlor_universe_clear, CArea(*map(signed, Area(*area))))

    def paste(self, other: Pattern, dx: int = 0, dy: int = 0) -> Pattern:
        """With the smallest rectangle around `other`, moved by (dx, dy), in place of what lay there."""
        return self._edited(
            lib.parlor_universe_paste, _universe_of(other), signed(dx), signed(dy), c.PASTE_COPY
        )

    def _combined(self, other: Pattern, mode: int) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._edited(lib.parlor_universe_paste, other._universe, 0, 0, mode)

    def __or__(self, other: Pattern) -> Pattern:
        return self._combined(other, c.PASTE_OR)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combined(other, c.PASTE_AND)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combined(other, c.PASTE_XOR)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combined(other, c.PASTE_SUBTRACT)

    def _derived(self, function: Any, *arguments: object) -> Pattern:
        made = UniverseHandle()
        long_call(function, (self._universe, *arguments), made)
        return _wrap(made)

    def convolve(self, other: Pattern) -> Pattern:
        """A live cell at the sum of the places of any two live cells, one from each."""
        return self._derived(lib.parlor_universe_convolve, _universe_of(other))

    def halo(self, distance: int = 1) -> Pattern:
        """The live cells, and all within `distance` of one across and down."""
        line = range(-unsigned(distance, 16), distance + 1)
        row = Pattern.from_cells((x, 0) for x in line)
        return self.convolve(row.convolve(row.rotate()))

    def envelope(self, generations: int) -> Pattern:
        """Every cell that is alive now or in any of the next `generations`."""
        return self._derived(lib.parlor_universe_envelope, unsigned(generations))

    def populations(self, generations: int) -> list[int]:
        """The population now, and in each of the next `generations`."""
        run = self._edited(lib.parlor_universe_skip_markings)
        populations = [run.population]
        for _ in range(unsigned(generations)):
            long_call(lib.parlor_universe_step, (run._universe, 1))
            populations.append(run.population)
        return populations

    def components(self, distance: int = 1) -> list[Pattern]:
        """The pieces of this generation, each in its place. Cells up to `distance` apart are joined."""
        pieces: list[Pattern] = []
        watch, request = Watch(), (self._universe, unsigned(distance, 8))

        def add(piece: int) -> None:
            copy = UniverseHandle()
            call(lib.parlor_universe_clone, piece, copy)
            pieces.append(_wrap(copy))

        found = watch.callback(add, c_void_p)
        watch.aside(lambda: call(lib.parlor_universe_components, *request, found, None))
        return pieces

    def with_description(
        self,
        *,
        name: str | None = None,
        author: str | None = None,
        comments: str | Iterable[str] | None = None,
    ) -> Pattern:
        """With these in place of what is saved with it. None keeps what it has, and "" removes it."""
        lines = comments if comments is None or isinstance(comments, str) else "\n".join(comments)
        described = self
        for fact, words in ((c.FACT_NAME, name), (c.FACT_AUTHOR, author), (c.FACT_COMMENTS, lines)):
            if words is not None:
                described = described._edited(lib.parlor_universe_set_description, fact, string(words))
        return described

    def with_rule(self, rule: str, rules: Folders = ()) -> Pattern:
        """The same cells under another rule, whose file may be in the folders `rules`."""
        copy = UniverseHandle()
        call(lib.parlor_universe_clone, self._universe, copy)
        _files.with_options(
            lambda options: call(lib.parlor_universe_set_rule, copy, options, string(rule)), {"rules": rules}
        )
        return _wrap(copy)

    def with_board(self, board: str) -> Pattern:
        """The same cells on another board: "plane", "80x25" for a torus, or a topology as Golly spells it."""
        return self._edited(lib.parlor_universe_set_board, string(board))

    def compare(self, other: Pattern) -> Likeness:
        """How alike the cells are. Rules, boards and generations do not count."""
        likeness = c_int32()
        call(lib.parlor_universe_compare, self._universe, _universe_of(other), byref(likeness))
        return _LIKENESSES[likeness.value]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self.compare(other) == "same"

    @property
    def digest(self) -> int:
        """A 64-bit hash of the cells that is the same wherever they lie."""
        digest = c_uint64()
        call(lib.parlor_universe_hash, self._universe, digest)
        return digest.value

    @property
    def canonical_digest(self) -> int:
        """As `digest`, and also the same however the cells are turned or mirrored."""
        digest = c_uint64()
        call(lib.parlor_universe_canonical_hash, self._universe, digest)
        return digest.value

    def __hash__(self) -> int:
        return hash((self.digest, self._fact(c.FACT_BOUNDS)))

    def _fact(self, fact: int) -> str:
        return text(lib.parlor_universe_describe, self._universe, fact)

    @property
    def population(self) -> int:
        population = c_uint64()
        if lib.parlor_universe_population(self._universe, population, None):
            return int(self._fact(c.FACT_POPULATION))
        return population.value

    def __bool__(self) -> bool:
        return self.population != 0

    @property
    def generation(self) -> int:
        return int(self._fact(c.FACT_GENERATION))

    @property
    def bounds(self) -> Area | None:
        """The smallest rectangle around the live cells, if there are any."""
        bounds = self._fact(c.FACT_BOUNDS)
        return None if bounds == "none" else Area(*map(int, bounds.split()))

    @property
    def rule(self) -> str:
        return self._fact(c.FACT_RULE)

    @property
    def board(self) -> str:
        """In words: "plane", "80x25 torus"."""
        return self._fact(c.FACT_BOARD)

    @property
    def name(self) -> str | None:
        return self._fact(c.FACT_NAME) or None

    @property
    def author(self) -> str | None:
        return self._fact(c.FACT_AUTHOR) or None

    @property
    def comments(self) -> list[str]:
        return self._fact(c.FACT_COMMENTS).split("\n")[:-1]

    @property
    def state_count(self) -> int:
        """How many states the rule has."""
        return int(lib.parlor_universe_state_count(self._universe))

    def cells(self, state: int | None = None) -> list[tuple[int, int]]:
        """The (x, y) of each live cell, or of each in `state`, row by row."""
        if state == 0:
            raise ValueError("the dead cells cannot be listed")
        return coordinates(lib.parlor_universe_list_cells, self._universe, unsigned(state or 0, 8))

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(self.cells())

    def __contains__(self, cell: tuple[int, int]) -> bool:
        x, y = cell
        is_alive = c_bool()
        call(lib.parlor_universe_get_cell, self._universe, signed(x), signed(y), byref(is_alive))
        return is_alive.value

    def to_numpy(self, area: tuple[int, int, int, int] | None = None) -> NDArray[numpy.uint8]:
        """The states by row and column: in (x, y, width, height), or on a bounded board, or in `bounds`."""
        import numpy

        board = Area(*board_of(self._universe))
        area = Area(*area) if area is not None else board if board.width else self.bounds or board
        states = numpy.empty((area.height, area.width), numpy.uint8)
        window = CArea(*map(signed, area))
        call(lib.parlor_universe_copy_states, self._universe, window, states.ctypes.data, states.size)
        return states

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_numpy().astype(dtype or "uint8", copy=False)

    def find(
        self,
        pattern: Pattern,
        *,
        dead: Pattern | None = None,
        any_orientation: bool = True,
        any_phase: bool = True,
    ) -> list[Match]:
        """Each place where `pattern` lies with only dead cells touching it, row by row.

        `dead` gives the cells that must be dead instead, in `pattern`'s coordinates.
        """
        matches: list[Match] = []
        watch, search = Watch(), _sought(pattern, dead, any_orientation, any_phase)

        def add(area: Any, phase: int, symmetry: int) -> None:
            matches.append(Match(Area(*area[0]), phase, Symmetry(symmetry)))

        found = watch.callback(add, POINTER(CArea), c_uint64, c_int32)
        watch.aside(
            lambda: call(
                lib.parlor_universe_find_masked, self._universe, *search, found, PROGRESS, watch.context
            )
        )
        return matches

    def replace(
        self,
        pattern: Pattern,
        replacement: Pattern,
        *,
        dead: Pattern | None = None,
        any_orientation: bool = True,
        any_phase: bool = True,
    ) -> Pattern:
        """With `replacement` at each place that `find` gives: advanced, turned and moved as `pattern` was."""
        search = _sought(pattern, dead, any_orientation, any_phase)
        return self._derived(lib.parlor_universe_replace, *search, _universe_of(replacement))

    def _analyse(self, extras: int, limit: int, max_population: int) -> ReportHandle:
        report, request = ReportHandle(), (self._universe, extras, unsigned(limit), unsigned(max_population))
        long_call(lib.parlor_universe_analyse, request, byref(report))
        return report

    def _settle(self, extras: int, limit: int, max_population: int) -> ReportHandle:
        report = self._analyse(extras, limit, max_population)
        if not lib.parlor_report_is_answer(report):
            found = report_of(report)
            raise UndecidedError(f"the pattern was not seen to settle ({found.kind}: {found.evidence})")
        return report

    def identify(self, *, limit: int = 0, max_population: int = 0, dynamics: bool = False) -> Report:
        """What the pattern does. `dynamics` adds its heat, volatility, mod and range of rules.

        It is "undecided" after `limit` generations, or for 0 some seconds' work, or past `max_population`.
        """
        return report_of(self._analyse(c.ANALYSE_DYNAMICS if dynamics else 0, limit, max_population))

    def census(self, *, limit: int = 0, max_population: int = 0) -> Census:
        """Counts the objects that the pattern settles into, or raises UndecidedError."""
        return census_of(self._settle(c.ANALYSE_CENSUS, limit, max_population))

    def objects(self, *, limit: int = 0, max_population: int = 0) -> list[Object]:
        """Each object of the census, with its cells and motion."""
        return objects_of(self._settle(c.ANALYSE_OCCURRENCES, limit, max_population))

    def _warn_of_loss(self, format: bytes) -> None:
        if loss := text(lib.parlor_universe_format_loss, self._universe, format):
            warnings.warn(loss, GuessWarning, stacklevel=3)

    def to_text(self, format: str = "rle") -> str:
        """The pattern as "rle", "mc", "cells", "matrix", "life106" or "mcl"."""
        if format.endswith(".gz"):
            raise ValueError("a compressed pattern is not text; use save")
        content = _files.written(lib.parlor_universe_write, self._universe, string(format))
        self._warn_of_loss(string(format))
        return content.decode()

    def save(self, path: FilePath, format: str | None = None) -> None:
        """Writes a pattern file, in the format that its extension stands for unless told."""
        if not format and lib.parlor_format_of_path(os.fsencode(path)) is None:
            raise InputError(
                f"{path}: no pattern format has this extension; give format=..., or use save_png"
            )
        chosen = (
            string(format) if format else lib.parlor_universe_format_for(self._universe, os.fsencode(path))
        )
        _files.save(path, lib.parlor_universe_write, self._universe, chosen)
        self._warn_of_loss(chosen)

    def save_png(self, path: FilePath, *, cell_size: int = 0, picture_size: int = 0) -> None:
        """Draws it. The sizes are a cell's side and the picture's greatest, in pixels; 0 suits it."""
        _files.save(
            path, lib.parlor_universe_write_png, self._universe, _files.scale(cell_size, picture_size)
        )

    def save_gif(
        self,
        path: FilePath,
        generations: int,
        *,
        cell_size: int = 0,
        picture_size: int = 0,
        frame_step: int = 0,
        frame_rate: int = 0,
    ) -> None:
        """Draws a run, with `frame_step` generations to a frame and `frame_rate` frames a second."""
        options = _files.scale(cell_size, picture_size)
        call(lib.parlor_options_set_animation, options, b"%d" % index(frame_step), unsigned(frame_rate, 32))
        _files.save(path, lib.parlor_universe_write_gif, self._universe, options, b"%d" % index(generations))

    def _repr_png_(self) -> bytes:
        return _files.written(lib.parlor_universe_write_png, self._universe, _files.scale(0, 512))

    def __repr__(self) -> str:
        return (
            f"<Pattern of {self.population} cells at generation {self.generation}, {self.rule}, {self.board}>"
        )

    def __reduce__(self) -> tuple[Callable[[bytes], Pattern], tuple[bytes]]:
        return _unpickled, (_files.written(lib.parlor_universe_write, self._universe, b"mc+rule"),)

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self
