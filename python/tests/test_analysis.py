"""Identify and census, against LifeWiki's figures and the Life Lexicon's."""

import copy
import pickle
import runpy
import unittest
from collections import Counter
from pathlib import Path

from parlor import Emission, Pattern, UndecidedError, census_soups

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

    def test_numbers_past_64_bits_are_whole(self) -> None:
        self.assertEqual(GLIDER[2**100].identify().settles_at, 2**100)

    def test_a_gun_tells_what_it_emits(self) -> None:
        ((*glider, (dx, dy)),) = Pattern("Gosper glider gun").identify().emits or ()
        self.assertEqual((*glider, abs(dx), abs(dy)), ("xq4_153", "glider", 1, 4, 1, 1))
        self.assertIsNone(GLIDER.identify().emits)

    def test_each_answer_pickles_and_copies(self) -> None:
        gun, soups = Pattern("Gosper glider gun").identify(), census_soups("k_demo", 2)
        self.assertIsInstance((gun.emits or ())[0], Emission)
        for answer in (gun, GLIDER.identify(dynamics=True), soups, GLIDER.objects()):
            copies = [
                pickle.loads(pickle.dumps(answer, protocol)) for protocol in (0, pickle.HIGHEST_PROTOCOL)
            ]
            self.assertEqual([*copies, copy.copy(answer), copy.deepcopy(answer)], [answer] * 4)
        self.assertEqual(vars(pickle.loads(pickle.dumps(soups))), vars(soups))

    def test_a_search_is_the_sum_of_its_soups(self) -> None:
        ids = [Pattern.from_soup(f"D2_+1/k_demo{number}") for number in range(6)]
        seeds = [Pattern.soup(seed, 0.3, rule="B36/S23") for seed in range(5, 11)]
        by_id, by_seed = census_soups("D2_+1/k_demo", 6), census_soups(5, 6, density=0.3, rule="B36/S23")
        for found, soups in ((by_id, ids), (by_seed, seeds)):
            self.assertEqual(found, sum((Counter(soup.census()) for soup in soups), Counter[str]()))
        rarest = list(by_id)[-1]
        self.assertIn(rarest, Pattern.from_soup(by_id.soups[rarest][0]).census())
        self.assertRaises(ValueError, census_soups, "k_demo", 6, density=0.3)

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
