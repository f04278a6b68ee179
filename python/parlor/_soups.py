"""Searching soups."""

from __future__ import annotations

from ctypes import byref
from typing import TYPE_CHECKING

from ._calls import call, long_call
from ._files import Options, with_options
from ._library import Handle, OptionsHandle, ReportHandle, lib, string, unsigned
from ._report import Census, census_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _TallyHandle(Handle, free=lib.parlor_tally_free):
    pass


def census_soups(
    first: str | int,
    count: int,
    *,
    density: float | None = None,
    limit: int = 0,
    max_population: int = 0,
    **options: Unpack[Options],
) -> Census:
    """The census of `count` soups, on all cores. Its `soups` has the first few that gave each object.

    `first` is a root of Catagolue's ids with any symmetry, as "D8_1/k_demo", for `Pattern.from_soup`. Or
    it is the first seed, for `Pattern.soup`. The limits are for each soup.
    """
    if isinstance(first, str) and density is not None:
        raise ValueError("Catagolue's soups have no density to choose; give a seed instead of a root")
    tally, report = _TallyHandle(), ReportHandle()
    rest = (unsigned(count), unsigned(limit), unsigned(max_population), byref(tally))

    def plan(handle: OptionsHandle | None) -> None:
        if isinstance(first, str):
            call(lib.parlor_tally_from_root, handle, string(first), None, *rest)
        else:
            chance = 0.5 if density is None else float(density)
            call(lib.parlor_tally_from_seeds, handle, unsigned(first), chance, *rest)

    with_options(plan, options)
    long_call(lib.parlor_tally_run, (tally,))
    call(lib.parlor_tally_census, tally, byref(report))
    return census_of(report)
