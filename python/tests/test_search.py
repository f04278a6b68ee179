"""Finding patterns, checked by running what is found."""

import unittest

from parlor import InputError, Pattern, UndecidedError, search


class Search(unittest.TestCase):
    def test_a_ship_moves_up_at_its_velocity(self) -> None:
        (ship,) = search("spaceship", velocity="c/3", box=(16, 5))
        self.assertEqual(ship[3], ship.shift(0, -1))

    def test_the_rule_is_that_of_the_keyword(self) -> None:
        (ship,) = search("spaceship", velocity="c", box="4x2", rule="B2/S")
        self.assertEqual(ship[1], ship.shift(0, -1))

    def test_none_is_an_empty_iterator_and_giving_up_is_not(self) -> None:
        self.assertEqual(list(search("oscillator", period=3, box=(4, 4))), [])
        with self.assertRaises(UndecidedError):
            next(search("spaceship", velocity="c/7", width=9, time_limit=0.05))

    def test_a_predecessor_becomes_the_pattern(self) -> None:
        eater = Pattern("2o$obo$2bo$2b2o!").shift(7, -3)
        self.assertEqual(next(search("predecessor", eater, generations=2))[2], eater)

    def test_the_last_of_the_smallest_is_least(self) -> None:
        *_, least = search("still-life", Pattern("2o$obo!"), smallest=True, margin=2)
        self.assertEqual((least.population, least[1]), (5, least))

    def test_a_grid_is_text(self) -> None:
        (blinker,) = search("grid", "0 a 0\n* 1 *\n0 a 0\n\n0 1 0\n0 1 0\n0 1 0\n", all=True)
        self.assertEqual(blinker, Pattern("3o!").shift(0, 1))

    def test_blocks_make_a_queen_bee_into_its_shuttle(self) -> None:
        bee = Pattern("o$obo$bobo$bo2bo$bobo$obo$o!")
        shuttles = list(search("catalyst", bee, still_lifes=["block"], catalysts=2, period=30))
        self.assertEqual([shuttle[90] == shuttle[60] for shuttle in shuttles], [True] * 4)

    def test_mistakes_are_refused_by_the_call_itself(self) -> None:
        for terms in ({}, {"period": 2, "velocity": "c/2"}, {"period": 2, "box": (3, 4), "symmetry": "D8"}):
            with self.assertRaises(InputError):
                search("oscillator", **terms)  # type: ignore[arg-type]
