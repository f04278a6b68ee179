"""Saving, and finding rule files, as the programs do."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from parlor import InputError, Pattern

GLIDER = Pattern("glider")


class FilesTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_a_save_to_standard_output_keeps_the_log_behind_it(self) -> None:
        script = "import parlor; print(1); parlor.Pattern('glider').save('/dev/stdout', 'rle'); print(2)"
        with (self.folder / "log").open("w") as log:
            print(0, file=log, flush=True)
            subprocess.run([sys.executable, "-c", script], stdout=log, check=True)
        self.assertEqual((self.folder / "log").read_text(), f"0\n1\n{GLIDER.to_text()}2\n")

    def test_every_name_of_a_file_gets_what_is_saved(self) -> None:
        old, hard, soft = (self.folder / name for name in ("old.rle", "hard.rle", "soft.rle"))
        old.touch(0o640)
        os.link(old, hard)
        soft.symlink_to(old)
        GLIDER.save(soft)
        self.assertEqual((hard.read_text(), hard.stat().st_mode & 0o777), (GLIDER.to_text(), 0o640))
        self.assertEqual(set(self.folder.iterdir()), {old, hard, soft})

    def test_a_path_is_not_cut_short_at_a_nul(self) -> None:
        self.assertRaises(ValueError, GLIDER.save, f"{self.folder}/a\0b", "rle")
        self.assertRaises(ValueError, Pattern, "o!", rule="Nonesuch", rules="a\0b")

    def test_a_rule_file_with_no_end_is_refused(self) -> None:
        (self.folder / "Endless.rule").symlink_to("/dev/zero")
        with self.assertRaisesRegex(InputError, "Endless.rule: the file is too large"):
            Pattern("o!", rule="Endless", rules=self.folder)
