"""Conway's Life and its kin, with patterns as values.

>>> glider = Pattern("bo$2bo$3o!")
>>> glider[4] == glider.shift(1, 1)
True
"""

from ._errors import Error, GuessWarning, InputError, LimitError, OutOfMemoryError, UndecidedError
from ._library import lib as _lib
from ._pattern import Area, Match, Pattern, Symmetry, names
from ._report import Census, Emission, Object, Report
from ._search import search
from ._soups import census_soups

__version__: str = _lib.parlor_version().decode()

__all__ = [
    "Area",
    "Census",
    "Emission",
    "Error",
    "GuessWarning",
    "InputError",
    "LimitError",
    "Match",
    "Object",
    "OutOfMemoryError",
    "Pattern",
    "Report",
    "Symmetry",
    "UndecidedError",
    "census_soups",
    "names",
    "search",
]
