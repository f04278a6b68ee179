"""Long calls beside Ctrl-C and other threads."""

import os
import signal
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from parlor import Pattern

GLIDER = Pattern("bo$2bo$3o!")
# Under Seeds, a soup on a torus stays chaotic.
ENDLESS = Pattern.soup(1, rule="B2/S", board="256x256")


def interrupt() -> None:
    os.kill(os.getpid(), signal.SIGINT)


class Threads(unittest.TestCase):
    def setUp(self) -> None:
        # A job in a shell's background starts with SIGINT ignored.
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )

    def assert_stops(self, work: Callable[[], object], after: float = 0.05) -> None:
        """The signal comes from another thread, which therefore ran meanwhile."""
        before = set(threading.enumerate())
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(after, interrupt).start()
            work()
        for thread in set(threading.enumerate()) - before:
            thread.join()
        self.assertEqual(GLIDER[4], GLIDER.shift(1, 1))

    def test_ctrl_c_stops_a_step_an_analysis_and_a_save(self) -> None:
        self.assert_stops(lambda: ENDLESS[2**60])
        self.assert_stops(lambda: ENDLESS.identify(limit=2**60))
        self.assert_stops(lambda: ENDLESS.save_gif(os.devnull, 2**60))

    def test_ctrl_c_is_never_lost_in_a_loop_of_short_calls(self) -> None:
        def loop() -> None:
            while True:
                (GLIDER | GLIDER.shift(9, 0))[4].identify()

        for each in range(50):
            self.assert_stops(loop, 0.002 + each / 20_000)

    def test_threads_share_a_pattern(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda each: Pattern(GLIDER[4 * each].to_text()), range(200)))
        self.assertEqual(results, [GLIDER.shift(each, each) for each in range(200)])
