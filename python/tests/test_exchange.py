"""Patterns from and to names, text, files, arrays and pictures."""

import doctest
import os
import tempfile
import unittest
from importlib.util import find_spec
from pathlib import Path

import parlor
from parlor import GuessWarning, InputError, Pattern

GLIDER = Pattern("bo$2bo$3o!")
# Each live cell moves one to the right.
DRIFT = (
    "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n1,0,0,0,0,0\n"
)


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)


class Files(InFolder):
    def test_a_name_or_an_apgcode_gives_the_object(self) -> None:
        self.assertEqual(Pattern("pulsar").identify().period, 3)
        self.assertEqual(Pattern("xq4_153").identify().name, "glider")
        self.assertIn("pulsar", parlor.names())
        self.assertEqual([Pattern(name).population for name in ("2c/3 wire", "$rats")], [237, 32])
        self.assertRaisesRegex(InputError, "pulsar", Pattern, "pulsor")

    def test_what_is_saved_is_read_back(self) -> None:
        p = GLIDER.shift(-40, 7)[5]
        for name in "a.rle", "a.mc.gz":
            p.save(name)
            self.assertEqual([Pattern(name), Pattern(Path(name)), Pattern(Path(name).read_bytes())], [p] * 3)
        self.assertEqual(Pattern(p.to_text()).generation, 5)

    def test_a_missing_file_is_pythons_own_error(self) -> None:
        self.assertRaises(FileNotFoundError, Pattern, "missing.rle")
        self.assertRaisesRegex(FileNotFoundError, "missing/a.rle", GLIDER.save, "missing/a.rle")

    def test_a_faulty_file_is_named_with_its_line(self) -> None:
        Path("bad.rle").write_text("x = 3, y = 3\nbo$2b?o!\n")
        with self.assertRaisesRegex(InputError, "^bad.rle: line 2") as caught:
            Pattern("bad.rle")
        self.assertEqual(caught.exception.line, 2)

    def test_a_refused_save_leaves_the_old_file(self) -> None:
        Path("a.cells").write_text("old")
        self.assertRaises(parlor.Error, Pattern.soup(1, rule="345/2/4")[2].save, "a.cells")
        self.assertEqual([(str(each), each.read_text()) for each in Path().iterdir()], [("a.cells", "old")])

    def test_a_guess_or_a_loss_is_a_warning(self) -> None:
        self.assertWarnsRegex(GuessWarning, "with board=", Pattern, ("O" * 90 + "\n") * 30)
        self.assertWarnsRegex(GuessWarning, "rule", GLIDER.with_rule("B36/S23").to_text, "cells")

    def test_an_unknown_option_is_refused(self) -> None:
        self.assertRaisesRegex(TypeError, "bord", Pattern, "o!", bord="plane")

    def test_a_rule_file_is_found_in_a_folder_or_beside_the_pattern(self) -> None:
        Path("rules").mkdir()
        Path("rules/Drift.rule").write_text(DRIFT)
        Path("rules/dot.rle").write_text("x = 1, y = 1, rule = Drift\no!\n")
        for dot in (
            Pattern("rules/dot.rle"),
            Pattern("o!", rule="Drift", rules="rules"),
            Pattern("o!").with_rule("Drift", [Path("rules")]),
        ):
            self.assertEqual(dot[5].cells(), [(5, 0)])
        self.assertRaisesRegex(
            InputError, "looked for Drift.rule in elsewhere", Pattern, rule="Drift", rules="elsewhere"
        )

    def test_pictures_are_drawn(self) -> None:
        GLIDER.save_png("a.png", cell_size=4)
        GLIDER.save_gif("a.gif", 8)
        starts = [
            each[:4] for each in (GLIDER._repr_png_(), Path("a.png").read_bytes(), Path("a.gif").read_bytes())
        ]
        self.assertEqual(starts, [b"\x89PNG", b"\x89PNG", b"GIF8"])


class Manual(InFolder):
    def test_the_manual_shows_what_happens(self) -> None:
        page = Path(__file__).parents[2] / "docs/python.md"
        text = page.read_text("utf-8").replace("```", "")
        session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
        self.assertEqual(doctest.DocTestRunner().run(session).failed, 0)
        self.assertEqual(doctest.testmod(parlor).failed, 0)


@unittest.skipUnless(find_spec("numpy"), "needs numpy")
class Arrays(unittest.TestCase):
    def test_rows_are_y_and_columns_x_whatever_the_layout(self) -> None:
        import numpy

        cells = numpy.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
        for each in cells, cells.astype(bool), cells.astype(float), numpy.asfortranarray(cells, "uint8"):
            self.assertEqual(Pattern(each), GLIDER)
        self.assertEqual(numpy.asarray(GLIDER[400]).tolist(), cells.tolist())
        self.assertEqual(GLIDER.to_numpy((1, 0, 3, 2)).tolist(), [[1, 0, 0], [0, 1, 0]])
        self.assertEqual(Pattern(Pattern().to_numpy()), Pattern())

    def test_a_board_of_states_goes_both_ways(self) -> None:
        p = Pattern.soup(1, rule="345/2/4", board="21x10")[3]
        self.assertEqual((p.to_numpy().shape, p.to_numpy().max()), ((10, 21), 3))
        self.assertEqual(Pattern(p.to_numpy(), rule="345/2/4", board="21x10"), p)

    def test_what_is_no_state_is_refused(self) -> None:
        import numpy

        for values in [[256]], [[-1]], [[0.5]], [[2]], [1], [[float("nan")]]:
            self.assertRaises(ValueError, Pattern, numpy.array(values))
        self.assertRaisesRegex(ValueError, "does not fit", Pattern, numpy.ones((9, 9)), board="8x8")
