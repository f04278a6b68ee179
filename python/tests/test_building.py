"""What circuits and syntheses are built with."""

import unittest

from parlor import InputError, Pattern

GLIDER = Pattern("bo$2bo$3o!")
BLOCK = Pattern("2o$2o!")


class Building(unittest.TestCase):
    def test_gliders_go_back_until_they_would_have_met(self) -> None:
        pair = GLIDER | GLIDER.flip_x().shift(12, 3)
        self.assertEqual(
            pair[-41], GLIDER[3].shift(-11, -11) | GLIDER[3].shift(-11, -11).flip_x().shift(12, 3)
        )
        self.assertEqual(pair[-41][41], pair)
        self.assertRaisesRegex(InputError, "do not repeat", lambda: Pattern("r-pentomino")[-1])

    def test_a_gun_falls_into_pieces_that_make_it_up_again(self) -> None:
        gun = Pattern("gosper glider gun")[120]
        pieces = gun.components(2)
        self.assertEqual(sorted(cell for piece in pieces for cell in piece), sorted(gun))
        phases = {GLIDER.canonical_digest, GLIDER[1].canonical_digest}
        self.assertEqual(sum(piece.canonical_digest in phases for piece in pieces), 4)

    def test_find_tries_every_phase_and_orientation_and_replace_follows_it(self) -> None:
        scene = GLIDER[1].rotate().shift(20, 0) | BLOCK
        self.assertEqual(len(scene.find(GLIDER)), 1)
        self.assertEqual(scene.find(GLIDER, any_phase=False), [])
        self.assertEqual(scene.find(GLIDER, dead=GLIDER.halo(30)), [])
        self.assertEqual(scene.replace(GLIDER, GLIDER[8]), scene[8])
        self.assertEqual(scene.replace(BLOCK, Pattern()), scene - BLOCK)

    def test_envelopes_populations_and_halos(self) -> None:
        self.assertEqual(GLIDER.envelope(2), GLIDER | GLIDER[1] | GLIDER[2])
        self.assertEqual(Pattern("r-pentomino").populations(5), [5, 6, 7, 9, 8, 9])
        self.assertEqual(set(BLOCK.halo(2)), {(x, y) for x in range(-2, 4) for y in range(-2, 4)})
        self.assertEqual(BLOCK.convolve(Pattern.from_cells([(0, 0), (9, 1)])), BLOCK | BLOCK.shift(9, 1))

    def test_a_description_is_read_changed_and_saved(self) -> None:
        named = Pattern("#N Glider\n#O Richard K. Guy\n#C Small.\nbo$2bo$3o!")
        again = Pattern(named.with_description(name="", comments=["One.", "Two."]).to_text())
        self.assertEqual((named.name, named.comments), ("Glider", ["Small."]))
        self.assertEqual(
            (again.name, again.author, again.comments), (None, "Richard K. Guy", ["One.", "Two."])
        )

    def test_nested_lists_are_rows_and_pairs_are_refused(self) -> None:
        self.assertEqual(Pattern([[0, 1], [False, False, True], [1, 1, 1]]), GLIDER)
        self.assertRaisesRegex(TypeError, "from_cells", Pattern, [(0, 1), (1, 1)])
        self.assertRaises(ValueError, Pattern, [[0.5]])
