"""Every public object pickles and copies, and survives a fork."""

import copy
import multiprocessing
import os
import pickle
import tempfile
import unittest
from pathlib import Path

from parlor import InputError, Pattern

GLIDER = Pattern("bo$2bo$3o!")
CYCLE = (
    "@RULE Cycle\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n2,0,0,0,0,1\n"
)


def next_state(pattern: Pattern) -> int:
    return pattern[1][0, 0]


class Processes(unittest.TestCase):
    def test_results_pickle_and_copy(self) -> None:
        with self.assertRaises(InputError) as caught:
            Pattern("x = 1, y = 1\no?!")
        for duplicate in (copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))):
            self.assertEqual(duplicate(GLIDER.identify()).period, 4)
            self.assertEqual(duplicate(GLIDER.census()).names, {"xq4_153": "glider"})
            self.assertEqual(duplicate(GLIDER.objects()), GLIDER.objects())
            self.assertEqual(duplicate(GLIDER.find(GLIDER)), GLIDER.find(GLIDER))
            self.assertEqual(duplicate(caught.exception).line, 2)

    def test_a_pickle_has_the_rule_board_generation_states_and_credit(self) -> None:
        for rule in ("LifeHistory", "B0123/S1:T8,8", "B013/S1", "R2,C3,S4-7,B4-6,NN", "345/2/4:K9*,9"):
            pattern = GLIDER.with_rule(rule).with_description(author="Richard K. Guy")[3]
            again = pickle.loads(pickle.dumps(pattern))
            self.assertEqual((again, repr(again), again.author), (pattern, repr(pattern), pattern.author))
        far = Pattern("gosper glider gun")[2**80]
        self.assertEqual(pickle.loads(pickle.dumps(far)), far)

    def test_a_pool_takes_patterns_with_rule_files_and_gives_reports(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "Cycle.rule").write_text(CYCLE)
            cell = Pattern("o!", rule="Cycle", rules=folder)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            self.assertEqual(pool.map_async(next_state, [cell, cell[1]]).get(60), [2, 1])
            reports = pool.map_async(Pattern.identify, [GLIDER, Pattern("3o!")]).get(60)
        self.assertEqual([report.period for report in reports], [4, 2])

    def test_a_forked_child_uses_and_frees_a_pattern_that_has_threads(self) -> None:
        soup = Pattern.soup(1, board="4096x4096", threads=2)[16]
        expected = soup[16].population
        if (child := os.fork()) == 0:
            is_right = soup[16].population == expected
            del soup
            os._exit(not is_right)
        self.assertEqual(os.waitpid(child, 0)[1], 0)
