"""What an analysis found, as plain data that holds no handle."""

from collections.abc import Callable
from ctypes import byref, c_char_p, c_int64, c_size_t, c_uint64
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any, NamedTuple

from . import _library as c
from ._calls import call, coordinates
from ._library import ReportHandle, lib


class Emission(NamedTuple):
    """An object of which a gun or a puffer adds `number` in each of its periods, with its own motion."""

    apgcode: str
    name: str | None
    number: int
    period: int
    displacement: tuple[int, int]


@dataclass(frozen=True, repr=False)
class Report:
    """What a pattern does, as `game_of_life --identify` says it. A fact that does not apply is None."""

    kind: str
    name: str | None = None
    apgcode: str | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    emits: tuple[Emission, ...] | None = None
    settles_at: int | None = None
    population: int | None = None
    examined_to: int | None = None
    evidence: str | None = None
    heat: float | None = None
    volatility: float | None = None
    mod: int | None = None
    least_rule: str | None = None
    greatest_rule: str | None = None
    least_isotropic_rule: str | None = None
    greatest_isotropic_rule: str | None = None

    def __repr__(self) -> str:
        facts = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Report({', '.join(facts)})"


class Census(dict[str, int]):
    """How many there are of each object, by apgcode, commonest first.

    `names` has those with a name. After a search, `soups` has the ids or seeds of up to ten that gave each.
    """

    names: dict[str, str]
    soups: dict[str, list[str]]


class Object(NamedTuple):
    """One object of a census, with its cells as they are at `generation`."""

    apgcode: str
    name: str | None
    period: int
    displacement: tuple[int, int]
    generation: int
    cells: list[tuple[int, int]]


def _text(report: ReportHandle, key: int) -> str:
    return str(lib.parlor_report_value(report, key), "utf-8")


def _integer(report: ReportHandle, key: int, index: int = 0) -> int:
    number = c_int64()
    if lib.parlor_report_integer(report, key, index, byref(number), None):
        # Past 64 bits, the library gives a number only in decimal.
        return int(_text(report, key).split()[index])
    return number.value


def _pair(report: ReportHandle, key: int) -> tuple[int, int]:
    return _integer(report, key, 0), _integer(report, key, 1)


def _hundredths(report: ReportHandle, key: int) -> float:
    return round(float(lib.parlor_report_real(report, key)), 2)


def _decoded(text: c_char_p) -> str:
    return (text.value or b"").decode()


def _emissions(report: ReportHandle, _key: int) -> tuple[Emission, ...]:
    apgcode, name, number, period, dx, dy = (
        c_char_p(),
        c_char_p(),
        c_uint64(),
        c_uint64(),
        c_int64(),
        c_int64(),
    )

    def emission(index: int) -> Emission:
        call(lib.parlor_report_emission, report, index, *map(byref, (apgcode, name, number, period, dx, dy)))
        return Emission(
            _decoded(apgcode), _decoded(name) or None, number.value, period.value, (dx.value, dy.value)
        )

    return tuple(map(emission, range(lib.parlor_report_emission_count(report))))


# Each field of a `Report` is read by its type, from the key of its name.
_READERS: dict[object, Callable[[ReportHandle, int], Any]] = {
    str: _text,
    str | None: _text,
    int | None: _integer,
    float | None: _hundredths,
    tuple[int, int] | None: _pair,
    tuple[Emission, ...] | None: _emissions,
}
_FIELDS = [
    (name, getattr(c, f"KEY_{name.upper()}"), _READERS[kind]) for name, kind in Report.__annotations__.items()
]


def report_of(report: ReportHandle) -> Report:
    return Report(
        **{name: read(report, key) for name, key, read in _FIELDS if lib.parlor_report_value(report, key)}
    )


def census_of(report: ReportHandle) -> Census:
    census, apgcode, name, number = Census(), c_char_p(), c_char_p(), c_uint64()
    census.names, census.soups = {}, {}
    is_search = lib.parlor_report_kind(report) == c.KIND_NONE
    for line in range(lib.parlor_report_object_count(report)):
        call(lib.parlor_report_object, report, line, byref(apgcode), byref(name), number, None)
        code = _decoded(apgcode)
        census[code] = number.value
        if name.value:
            census.names[code] = name.value.decode()
        if is_search:
            soups = takewhile(bool, (lib.parlor_report_object_soup(report, line, each) for each in count()))
            census.soups[code] = [soup.decode() for soup in soups]
    return census


def objects_of(report: ReportHandle) -> list[Object]:
    census, objects = census_of(report), []
    codes, generation = list(census), _integer(report, c.KEY_OBJECTS_AT)
    line, period, dx, dy = c_size_t(), c_uint64(), c_int64(), c_int64()
    for each in range(lib.parlor_report_occurrence_count(report)):
        call(lib.parlor_report_occurrence, report, each, byref(line), byref(period), byref(dx), byref(dy))
        code, cells = codes[line.value], coordinates(lib.parlor_report_occurrence_cells, report, each)
        objects.append(
            Object(code, census.names.get(code), period.value, (dx.value, dy.value), generation, cells)
        )
    return objects
