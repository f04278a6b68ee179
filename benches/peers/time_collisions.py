"""Prints the seconds that LIBRARY, parlor or lifelib, takes over small collisions, and what it found.

Each is built from two gliders, run, and classified by its population and by a hash of its shape.
"""

import importlib
import sys
import time
from collections import Counter
from itertools import product
from typing import Any

GLIDER = "bo$2bo$3o!"
# From the side and head on, each with the rows that it starts lower for each column further off.
ONCOMING = [("bo$o$3o!", 0), ("3o$o$bo!", 1)]
GENERATIONS = 512


def main(library: str, distances: int) -> None:
    module = importlib.import_module(library)
    make: Any = (
        module.Pattern if library == "parlor" else module.load_rules("b3s23").lifetree(n_layers=1).pattern
    )
    glider, others = (
        make(GLIDER),
        [(make(rle)[phase], slope) for rle, slope in ONCOMING for phase in range(4)],
    )
    outcomes: Counter[tuple[int, int]] = Counter()

    start = time.perf_counter()
    for (other, slope), dx, lane in product(others, range(8, 8 + distances), range(-8, 8)):
        ash = (glider | other.shift(dx, slope * dx + lane))[GENERATIONS]
        outcomes[ash.population, ash.digest if library == "parlor" else ash.digest()] += 1
    seconds = time.perf_counter() - start

    cells = sum(population * count for (population, _), count in outcomes.items())
    print(f"\n{seconds} 0 {outcomes.total()},{len(outcomes)},{cells}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
