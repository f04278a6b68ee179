"""Builds the package for pip (PEP 517 and 660), with `make`. It needs no other package.

A wheel holds the modules and their library, and also the programs and what `make install` puts in `share`.
"""

import base64
import hashlib
import io
import re
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "python/parlor"
VERSION = re.findall(r'^version = "(.*)"', (ROOT / "Cargo.toml").read_text("utf-8"), re.MULTILINE)[0]
NAME = f"parlor-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: parlor
Version: {VERSION}
Summary: Conway's Life and its kin, with patterns as values
License: MIT
Requires-Python: >=3.10
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
"""


def make(*arguments: str) -> None:
    subprocess.run(["make", "-C", ROOT, *arguments], check=True)


def record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def programs_and_data() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as stage:
        # life_mpi is bound to the MPI of the machine that built it.
        make(
            "install", f"DESTDIR={stage}", "PREFIX=/", "BINDIR=/scripts", "DATADIR=/data/share", "BUILT_MPI="
        )
        paths = [path for part in ("scripts", "data") for path in sorted(Path(stage, part).rglob("*"))]
        return {
            f"{NAME}.data/{path.relative_to(stage)}": path.read_bytes() for path in paths if path.is_file()
        }


def write_wheel(folder: str, modules: dict[str, bytes]) -> str:
    # ctypes needs no particular Python, only this kind of machine.
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    files, info = modules | programs_and_data(), f"{NAME}.dist-info"
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: parlor\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    files[f"{info}/RECORD"] = ("".join(map(record, files, files.values())) + f"{info}/RECORD,,\n").encode()

    wheel = Path(folder, f"{NAME}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name.startswith(f"{NAME}.data/scripts/") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    make("all")
    library = [ROOT / "build/python-lib/libparlor.so", ROOT / "include/parlor.h"]
    sources = [*sorted(PACKAGE.glob("*.py")), PACKAGE / "py.typed", *library]
    return write_wheel(wheel_directory, {f"parlor/{source.name}": source.read_bytes() for source in sources})


def build_editable(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # A folder with the package alone, since python/ also has this file and the tests.
    link = ROOT / "build/editable/parlor"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(PACKAGE)
    return write_wheel(wheel_directory, {"parlor.pth": bytes(link.parent) + b"\n"})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """What `make dist` gives, with the metadata."""
    make("dist")
    name, metadata = f"{NAME}.tar.gz", METADATA.encode()
    with (
        tarfile.open(ROOT / "build" / name) as dist,
        tarfile.open(Path(sdist_directory, name), "w:gz") as sdist,
    ):
        for member in dist:
            sdist.addfile(member, dist.extractfile(member))
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(metadata)
        sdist.addfile(entry, io.BytesIO(metadata))
    return name
