"""Prints lifelib's seconds, megabytes and population for PATTERN after GENERATIONS.

Starting Python and loading lifelib count in neither the time nor the memory.
"""

import gzip
import importlib
import resource
import shutil
import sys
import tempfile
import time
from pathlib import Path


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main(pattern: Path, generations: int) -> None:
    session = importlib.import_module("lifelib").load_rules("b3s23")
    with tempfile.TemporaryDirectory() as folder:
        if pattern.suffix == ".gz":
            unpacked = Path(folder) / pattern.stem
            with gzip.open(pattern) as source, unpacked.open("wb") as target:
                shutil.copyfileobj(source, target)
            pattern = unpacked
        memory, start = peak_megabytes(), time.perf_counter()
        result = session.lifetree(memory=4000, n_layers=1).load(str(pattern))[generations]
        seconds = time.perf_counter() - start
        print(f"\n{seconds} {peak_megabytes() - memory} {result.population}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
