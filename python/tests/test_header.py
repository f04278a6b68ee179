"""The package's copy of the header's declarations is true."""

import ctypes
import re
import unittest
from pathlib import Path

import parlor
from parlor import _library

HEADER = re.sub(r"//.*", "", (Path(__file__).parents[2] / "include/parlor.h").read_text("utf-8"))


def type_of(declared: str) -> object:
    name = declared.removeprefix("const ").strip()
    if declared.strip() == "const char *":
        return ctypes.c_char_p
    if "*" in name or name.endswith("_fn"):
        return ctypes.c_void_p
    if name.startswith("parlor_"):
        (name,) = re.findall(rf"typedef (\w+) {name};", HEADER)
    return (
        None
        if name == "void"
        else getattr(ctypes, "c_" + (name if name == "size_t" else name.removesuffix("_t")))
    )


def plain(kind: type | None) -> object:
    """`c_void_p` for any pointer but a string."""
    is_pointer = kind is not None and (issubclass(kind, ctypes.c_void_p) or hasattr(kind, "contents"))
    return ctypes.c_void_p if is_pointer or kind is _library.PROGRESS_FN else kind


class Header(unittest.TestCase):
    def test_each_signature_is_the_headers(self) -> None:
        for name, signature in _library.SIGNATURES.items():
            with self.subTest(name):
                ((result, parameters),) = re.findall(
                    rf"^(.*?)parlor_{name}\(([^)]*)\);", HEADER, re.MULTILINE
                )
                declared = [re.sub(r"\w+$", "", each.strip()) for each in parameters.split(",")]
                self.assertEqual(
                    [*map(plain, signature)], [type_of(each) for each in [result, *declared] if each]
                )

    def test_each_constant_is_the_headers(self) -> None:
        defined = {name: int(value) for name, value in re.findall(r"#define PARLOR_(\w+) (\d+)", HEADER)}
        ours = {name: value for name, value in vars(_library).items() if isinstance(value, int)}
        ours |= {f"SYMMETRY_{each.name}": each.value for each in parlor.Symmetry}
        self.assertEqual(ours, {name: defined[name] for name in ours})
