"""Identify and census, against LifeWiki's figures and the Life Lexicon's."""

import runpy
import unittest
from pathlib import Path

from parlor import Pattern, UndecidedError

GLIDER, R_PENTOMINO = Pattern("bo$2bo$3o!"), Pattern("b2o$2o$bo!")


class Analysis(unittest.TestCase):
    def test_a_report_has_numbers_and_none_for_what_does_not_apply(self) -> None:
        report = GLIDER.identify()
        self.assertEqual(
            (report.kind, report.period, report.displacement, report.heat), ("spaceship", 4, (1, 1), None)
        )
        report = GLIDER.identify(dynamics=True)
        self.assertEqual((report.heat, report.mod, report.least_rule), (4.0, 2, "B3/S23"))
        self.assertIn("apgcode='xq4_153'", repr(report))

    def test_the_r_pentomino_leaves_its_known_ash(self) -> None:
        census = R_PENTOMINO.census()
        self.assertEqual(
            {census.names[code]: count for code, count in census.items()},
            {"block": 8, "glider": 6, "blinker": 4, "beehive": 4, "boat": 1, "ship": 1, "loaf": 1},
        )

    def test_the_objects_make_up_the_pattern(self) -> None:
        objects = R_PENTOMINO.objects()
        cells = [cell for each in objects for cell in each.cells]
        self.assertCountEqual(cells, R_PENTOMINO[objects[0].generation].cells())
        self.assertEqual([each.name for each in objects if each.displacement != (0, 0)], ["glider"] * 6)

    def test_what_has_not_settled_has_no_census(self) -> None:
        self.assertEqual(R_PENTOMINO.identify(limit=100).kind, "undecided")
        self.assertRaises(UndecidedError, R_PENTOMINO.census, max_population=50)
        self.assertEqual(Pattern("o!").census(), {})

    def test_two_gliders_collide_in_71_ways_of_which_28_leave_nothing(self) -> None:
        example = runpy.run_path(str(Path(__file__).parents[1] / "examples/collisions.py"))
        outcomes = [example["outcome"](each) for each in example["collisions"]()]
        self.assertEqual((len(outcomes), outcomes.count("nothing"), outcomes.count("1 block")), (71, 28, 6))
