"""What an analysis found."""

from collections.abc import Callable
from ctypes import byref, c_char_p, c_int64, c_size_t, c_uint64
from typing import Generic, NamedTuple, TypeVar

from ._calls import call, coordinates
from ._library import ReportHandle, lib

T = TypeVar("T")


class _Fact(Generic[T]):
    """A fact of a report, by its attribute's name, fetched when it is asked for."""

    def __init__(self, convert: Callable[[bytes], T]) -> None:
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = name.replace("_", " ").encode()

    def __get__(self, report: "Report | None", owner: type) -> T | None:
        fact = None if report is None else lib.parlor_report_fact(report._handle, self._key)
        return None if fact is None else self._convert(fact)


def _pair(fact: bytes) -> tuple[int, int]:
    x, y = fact.split()
    return int(x), int(y)


class Report:
    """What a pattern does, as `game_of_life --identify` says it. A fact that does not apply is None."""

    __slots__ = ("_handle",)

    kind = _Fact(bytes.decode)
    name = _Fact(bytes.decode)
    apgcode = _Fact(bytes.decode)
    period = _Fact(int)
    displacement = _Fact(_pair)
    speed = _Fact(bytes.decode)
    settles_at = _Fact(int)
    population = _Fact(int)
    examined_to = _Fact(int)
    evidence = _Fact(bytes.decode)
    heat = _Fact(float)
    volatility = _Fact(float)
    mod = _Fact(int)
    least_rule = _Fact(bytes.decode)
    greatest_rule = _Fact(bytes.decode)

    def __init__(self, handle: ReportHandle) -> None:
        self._handle = handle

    def __repr__(self) -> str:
        facts = (
            (name, getattr(self, name)) for name, each in vars(Report).items() if isinstance(each, _Fact)
        )
        return f"Report({', '.join(f'{name}={value!r}' for name, value in facts if value is not None)})"


class Census(dict[str, int]):
    """How many there are of each object, by apgcode, commonest first. `names` has those with a name."""

    __slots__ = ("names",)
    names: dict[str, str]


class Object(NamedTuple):
    """One object of a census, with its cells as they are at `generation`."""

    apgcode: str
    name: str | None
    period: int
    displacement: tuple[int, int]
    generation: int
    cells: list[tuple[int, int]]


def census_of(report: ReportHandle) -> Census:
    census, apgcode, name, count = Census(), c_char_p(), c_char_p(), c_uint64()
    census.names = {}
    for line in range(lib.parlor_report_object_count(report)):
        call(lib.parlor_report_object, report, line, byref(apgcode), byref(name), byref(count), None)
        code = (apgcode.value or b"").decode()
        census[code] = count.value
        if name.value:
            census.names[code] = name.value.decode()
    return census


def objects_of(report: ReportHandle) -> list[Object]:
    census, objects = census_of(report), []
    codes, generation = list(census), int(lib.parlor_report_fact(report, b"objects at") or 0)
    line, period, dx, dy = c_size_t(), c_uint64(), c_int64(), c_int64()
    for each in range(lib.parlor_report_occurrence_count(report)):
        call(lib.parlor_report_occurrence, report, each, byref(line), byref(period), byref(dx), byref(dy))
        code, cells = codes[line.value], coordinates(lib.parlor_report_occurrence_cells, report, each)
        objects.append(
            Object(code, census.names.get(code), period.value, (dx.value, dy.value), generation, cells)
        )
    return objects
