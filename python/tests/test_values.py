"""The operations, against sets of coordinates."""

import copy
import pickle
import random
import unittest
from collections import Counter

from parlor import Area, InputError, Match, Pattern, Symmetry

GLIDER = Pattern("bo$2bo$3o!")
Cells = set[tuple[int, int]]


def scatter(seed: int) -> Cells:
    choose = random.Random(seed).randrange
    return {(choose(-9, 9), choose(-9, 9)) for _ in range(120)}


def step(cells: Cells) -> Cells:
    near = Counter((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
    return {cell for cell, count in near.items() if count == 3 or (count == 2 and cell in cells)}


class Values(unittest.TestCase):
    def test_operators_act_as_on_sets_and_change_neither_side(self) -> None:
        for seed in range(10):
            a, b = scatter(seed), scatter(seed + 100)
            p, q = Pattern.from_cells(a), Pattern.from_cells(b)
            self.assertEqual(
                [*map(set, (p | q, p & q, p ^ q, p - q, p, q))], [a | b, a & b, a ^ b, a - b, a, b]
            )

    def test_an_index_runs_the_pattern(self) -> None:
        cells = scatter(1)
        start = Pattern.from_cells(cells)
        for generation in range(20):
            later = start[generation]
            self.assertEqual(
                (set(later), later.population, later.generation), (cells, len(cells), generation)
            )
            cells = step(cells)

    def test_moves_and_turns_go_where_they_say(self) -> None:
        cells = scatter(2)
        p = Pattern.from_cells(cells)
        self.assertEqual(set(p.shift(3, -4)), {(x + 3, y - 4) for x, y in cells})
        self.assertEqual(set(p.rotate()), {(-y, x) for x, y in cells})
        self.assertEqual(set(p.rotate(-1)), {(y, -x) for x, y in cells})
        self.assertEqual(set(p.flip_x()), {(-x, y) for x, y in cells})
        self.assertEqual(set(p.flip_y()), {(x, -y) for x, y in cells})
        self.assertEqual(set(p.transform(Symmetry.SWAP_XY)), {(y, x) for x, y in cells})

    def test_an_area_is_cut_out_cleared_and_pasted_over(self) -> None:
        cells = scatter(3)
        p, inside = Pattern.from_cells(cells), {(x, y) for x, y in cells if 1 <= x < 4 and 2 <= y < 5}
        self.assertEqual(set(p.extract((1, 2, 3, 3))), inside)
        self.assertEqual(set(p.clear((1, 2, 3, 3))), cells - inside)
        self.assertEqual(set(p.paste(GLIDER, 1, 2)), cells - inside | set(GLIDER.shift(1, 2)))

    def test_equal_patterns_have_the_same_cells_in_the_same_places(self) -> None:
        self.assertEqual(len({GLIDER[4], GLIDER.shift(1, 1), GLIDER}), 2)
        self.assertNotEqual(GLIDER, "bo$2bo$3o!")
        self.assertEqual(GLIDER.digest, GLIDER[4].digest)
        self.assertEqual(
            [GLIDER.compare(GLIDER[each]) for each in (0, 4, 2, 1)],
            ["same", "shifted", "turned", "different"],
        )

    def test_one_cell_is_looked_up(self) -> None:
        self.assertEqual(
            (GLIDER[1, 0], GLIDER[0, 0], (1, 0) in GLIDER, (0, 0) in GLIDER), (1, 0, True, False)
        )

    def test_an_empty_pattern_is_false_and_on_the_plane(self) -> None:
        self.assertEqual((bool(Pattern()), Pattern().bounds, Pattern().board), (False, None, "plane"))
        self.assertEqual(Pattern(rule="B36/S23:T9,8").board, "9x8 torus")

    def test_numbers_go_past_64_bits(self) -> None:
        far = GLIDER[2**80]
        self.assertEqual((far.generation, far.bounds), (2**80, Area(2**78, 2**78, 3, 3)))
        self.assertGreater(Pattern("Gosper glider gun")[2**80].population, 2**77)

    def test_an_argument_is_never_cut_short(self) -> None:
        self.assertRaises(OverflowError, GLIDER.shift, 2**64, 0)
        self.assertRaises(TypeError, GLIDER.shift, 1.5, 0)
        self.assertRaises(ValueError, GLIDER.__getitem__, -(2**64))
        self.assertRaises(ValueError, GLIDER.with_rule, "B3/S23\0junk")
        self.assertRaises(ValueError, Pattern.from_cells, [(0, 0)], 257)
        self.assertRaises(ValueError, Pattern.from_cells, [(0, 0, 1), (2, 2, 1)])
        self.assertRaises(TypeError, Pattern, [(0, 1), (1, 1)])

    def test_a_rule_and_a_board_are_changed(self) -> None:
        self.assertEqual(GLIDER.with_board("8x8")[32], GLIDER)
        self.assertEqual(GLIDER.with_rule("HighLife").rule, "B36/S23")

    def test_states_are_kept(self) -> None:
        brain = Pattern.from_cells([(0, 0), (1, 0)], rule="/2/3")[1]
        self.assertEqual((brain.state_count, brain.cells(2), brain[0, 0]), (3, [(0, 0), (1, 0)], 2))
        self.assertEqual(brain.cells(1), [(0, -1), (1, -1), (0, 1), (1, 1)])

    def test_a_pattern_is_found_in_other_orientations_and_phases(self) -> None:
        field = GLIDER.shift(10, 0) | GLIDER[1].rotate().shift(0, 20)
        plain = field.find(GLIDER, any_orientation=False, any_phase=False)
        self.assertEqual(plain, [Match(Area(10, 0, 3, 3), 0, Symmetry.IDENTITY)])
        _, other = field.find(GLIDER)
        self.assertEqual(
            field.extract(other.area).compare(GLIDER[other.phase].transform(other.symmetry)), "shifted"
        )

    def test_a_pickle_keeps_cells_rule_board_and_generation(self) -> None:
        torus = Pattern.soup(1, rule="B36/S23", board="31x20")
        for p in GLIDER.shift(-70, 5)[3], torus[2], Pattern(), Pattern.soup(1, rule="345/2/4")[3]:
            for back in pickle.loads(pickle.dumps(p)), copy.deepcopy(p):
                self.assertEqual((back, repr(back)), (p, repr(p)))

    def test_a_soup_has_the_symmetry_that_its_id_names(self) -> None:
        plain, turned = Pattern.from_soup("k_demo7"), Pattern.from_soup("C4_1/k_demo7")
        self.assertEqual((plain.bounds, plain.board), ((0, 0, 16, 16), "plane"))
        self.assertEqual(plain.compare(plain.rotate(1)), "turned")
        self.assertIn(turned.compare(turned.rotate(1)), ("same", "shifted"))
        self.assertRaises(InputError, Pattern.from_soup, "C9/k_demo7")
