"""Tries every collision of two gliders, and counts what they leave. c/examples/collisions.c does the same."""

from collections import Counter
from collections.abc import Iterator

from parlor import Pattern

GLIDER = Pattern("bo$2bo$3o!")
# By this generation, two gliders have met or have passed each other.
PASSED = 48


def oncoming() -> Iterator[Pattern]:
    """Gliders that come at GLIDER from the side and head on, in every lane and with every timing."""
    for turned in GLIDER.flip_x(), GLIDER.rotate(2):
        for phase in range(4):
            # The gap closes by two cells in a period, so two distances give every timing.
            for dx in 12, 13:
                for dy in range(-8, 25):
                    yield turned[phase].shift(dx, dy)


def have_met(one: Pattern, other: Pattern, generations: int) -> bool:
    return (one | other)[generations] != one[generations] | other[generations]


def collisions() -> list[Pattern]:
    """Each collision once, as it is in the last generation before the gliders affect each other."""
    found: list[Pattern] = []
    for other in oncoming():
        if have_met(GLIDER, other, PASSED):
            last = next(each for each in range(PASSED) if have_met(GLIDER, other, each + 1))
            collision = (GLIDER | other)[last]
            if all(collision.compare(known) == "different" for known in found):
                found.append(collision)
    return found


def outcome(collision: Pattern) -> str:
    census = collision.census()
    return ", ".join(f"{count} {census.names.get(code, code)}" for code, count in census.items()) or "nothing"


def main() -> None:
    outcomes = Counter(map(outcome, collisions()))
    for left, count in sorted(outcomes.items()):
        print(f"{count:2} leave {left}")
    print(f"{outcomes.total()} collisions, of which {outcomes['nothing']} leave nothing")


if __name__ == "__main__":
    main()
