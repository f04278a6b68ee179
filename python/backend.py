"""Builds the package for pip (PEP 517): `make` gives the library, and the wheel holds it beside the modules.

It needs no other package, so building asks nothing of an index.
"""

import base64
import hashlib
import re
import subprocess
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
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


def record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    subprocess.run(["make", "-C", ROOT, "build/libparlor.so"], check=True)
    # ctypes needs no particular Python, only this kind of machine.
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    package, info = ROOT / "python/parlor", f"{NAME}.dist-info"
    sources = [*sorted(package.glob("*.py")), package / "py.typed", ROOT / "build/libparlor.so"]
    files = {f"parlor/{source.name}": source.read_bytes() for source in sources}
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: parlor\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    files[f"{info}/RECORD"] = ("".join(map(record, files, files.values())) + f"{info}/RECORD,,\n").encode()

    wheel = Path(wheel_directory, f"{NAME}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """The last commit, as `make dist` gives it, with the metadata."""
    archive = Path(sdist_directory, f"{NAME}.tar.gz").resolve()
    options = [f"--prefix={NAME}/", f"--add-virtual-file={NAME}/PKG-INFO:{METADATA}", f"--output={archive}"]
    subprocess.run(["git", "-C", ROOT, "archive", *options, "HEAD"], check=True)
    return archive.name
