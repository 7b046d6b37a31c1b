"""The files that make up the firmware, compiled from the installed packages. Nothing is fetched."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files as package_files
from pathlib import Path, PurePosixPath

from mindreader.errors import UserError

PACKAGES = ("mindreader_core", "mindreader_pico")
ENTRY_POINTS = ("boot.py", "main.py")  # MicroPython runs them only as source

_FOR_COMPUTERS = "sentences.py"  # the core's English, which no box shows

# The releases that the firmware has been tested on. Others are judged by their bytecode.
OLDEST_MICROPYTHON = (1, 25)
NEWEST_MICROPYTHON = (1, 29)
SUPPORTED_RELEASES = "{}.{} to {}.{}".format(*OLDEST_MICROPYTHON, *NEWEST_MICROPYTHON)
_FIRST_WITH_OUR_BYTECODE = (1, 23)  # version 6.3

# They go in the root, because in /lib MicroPython's own neopixel would shadow Adafruit's.
_LIBRARIES = {
    "adafruit-circuitpython-neopixel": "neopixel.py",
    "adafruit-circuitpython-pixelbuf": "adafruit_pixelbuf.py",
}


def firmware_files() -> dict[str, bytes]:
    """Each file's content, by its path on the Pico. Compiling there instead would be slow and fragment the heap."""
    files = {}
    for name, source in _sources():
        if name in ENTRY_POINTS:
            files[name] = source.read_bytes()
        else:
            files[name.removesuffix(".py") + ".mpy"] = _compiled(name, source)
    return files


def folders_of(files: dict[str, bytes]) -> list[str]:
    """The folders that these files need, parents first."""
    return sorted({str(folder) for name in files for folder in PurePosixPath(name).parents[:-1]})


def check_release(release: tuple[int, int], bytecode: int | None, files: dict[str, bytes]) -> str | None:
    """Gives a warning if this release of MicroPython is untested. `bytecode` is the version that it loads, if known.

    Raises ValueError, saying what the release is, if it cannot run these files.
    """
    name = "MicroPython v{}.{}".format(*release)
    compiled_for = next((data[1] for path, data in files.items() if path.endswith(".mpy")), bytecode)
    if release < _FIRST_WITH_OUR_BYTECODE:
        raise ValueError(f"{name}, which is too old")
    if bytecode not in (None, compiled_for):
        raise ValueError(f"{name}, which loads bytecode of version {bytecode} and not {compiled_for}")
    if OLDEST_MICROPYTHON <= release <= NEWEST_MICROPYTHON:
        return None
    return (
        f"The firmware has not been tested on {name}. If the box misbehaves, use a release from {SUPPORTED_RELEASES}."
    )


def _sources() -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        folder = Path(str(package_files(package)))
        for source in sorted(folder.rglob("*.py")):
            if source.name == _FOR_COMPUTERS:
                continue
            if source.parent != folder / "root":
                yield source.relative_to(folder.parent).as_posix(), source
            elif source.name != "__init__.py":
                yield source.name, source
    for library, name in _LIBRARIES.items():
        yield name, Path(str(distribution(library).locate_file(name)))


@cache
def _compiled(name: str, source: Path) -> bytes:
    try:
        import mpy_cross
    except ImportError as error:
        raise UserError(
            "Compiling the firmware needs mpy-cross: run `pip install mpy-cross` (on Windows for ARM, in an x64 "
            "Python from python.org, as it has no build for ARM)."
        ) from error

    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "module.mpy")
        compiler = mpy_cross.run("-s", name, "-o", str(output), str(source), stderr=subprocess.PIPE)
        _, errors = compiler.communicate()
        if compiler.returncode:
            raise UserError(f"{name} does not compile ({' '.join(errors.decode().split())}): reinstall mindreader.")
        return output.read_bytes()
