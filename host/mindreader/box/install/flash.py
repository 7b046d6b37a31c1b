"""Installing the firmware on a Pico that already runs MicroPython.

boot.py and main.py are taken away first and put back last, so a half-installed box waits at the REPL for another try.
The data folder and files that are not ours are left alone, and not even read.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from mindreader.box.install.boards import download_page
from mindreader.box.install.firmware import ENTRY_POINTS, PACKAGES, SUPPORTED_RELEASES, check_release, folders_of
from mindreader.box.install.repl import Repl
from mindreader.errors import UserError

# Prints a line for each file or folder, children first: its SHA-256, or a dash for a folder, and its path.
_SURVEY = """
import binascii, hashlib
def survey(path, kind):
    if kind == 0x4000:
        for entry in list(os.ilistdir(path)):
            survey(path + '/' + entry[0], entry[1])
        print('-', path)
        return
    digest = hashlib.sha256()
    with open(path, 'rb') as file:
        while chunk := file.read(1024):
            digest.update(chunk)
    print(binascii.hexlify(digest.digest()).decode(), path)
"""


@dataclass
class Installation:
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # the new names of someone else's files that were in the way
    board: str = ""  # as MicroPython names it
    warning: str | None = None


def install(repl: Repl, files: dict[str, bytes], progress: Callable[[int, int], object]) -> Installation:
    """Writes the files that differ, calling `progress` with the bytes done and the bytes in all."""
    done = _check_micropython(repl, files)
    repl.run(_SURVEY)
    found = _survey(repl, files)

    for path in found:
        if path in _in_the_way(files) and not _is_our_entry_point(repl, path):
            done.set_aside.append(_set_aside(repl, path))
        elif path in ENTRY_POINTS:
            repl.run(f"os.remove({path!r})")
    for path in found:
        if path.startswith(PACKAGES) and path not in files and path not in folders_of(files):
            repl.run(f"os.remove({path!r})")
            done.removed.append(path)

    for folder in folders_of(files):
        if folder not in found:
            repl.make_folder(folder)
    modules = {path: data for path, data in files.items() if path not in ENTRY_POINTS}
    stale = _differing(modules, found)
    for path in stale:
        repl.upload(path, files[path])
        done.written.append(path)
        progress(sum(len(files[name]) for name in done.written), sum(len(files[name]) for name in stale))

    if differing := _differing(modules, _survey(repl, modules)):
        raise _miscopied(differing[0])
    for path in ENTRY_POINTS:
        repl.replace(path, files[path])
        if repl.download(path) != files[path]:
            raise _miscopied(path)
    return done


def _check_micropython(repl: Repl, files: dict[str, bytes]) -> Installation:
    repl.run("from sys import implementation as this")
    board, release, bytecode = repl.evaluate("(this._machine, this.version[:2], this._mpy & 0xFF)")
    try:
        return Installation(board=board, warning=check_release(release, bytecode, files))
    except ValueError as error:
        raise UserError(
            f"The Pico runs {error}: install a release from {SUPPORTED_RELEASES}, from {download_page(board)}"
        ) from error


def _in_the_way(files: dict[str, bytes]) -> list[str]:
    """The entry points, and source files that would be imported instead of our compiled ones."""
    return [path.replace(".mpy", ".py") for path in files if "/" not in path]


def _is_our_entry_point(repl: Repl, path: str) -> bool:
    return path in ENTRY_POINTS and b"from mindreader_pico" in (repl.download(path) or b"")


def _set_aside(repl: Repl, path: str) -> str:
    taken = repl.evaluate("os.listdir()")
    new_name = path + ".bak"
    while new_name in taken:
        new_name += ".bak"
    repl.run(f"os.rename({path!r}, {new_name!r})")
    return new_name


def _survey(repl: Repl, files: dict[str, bytes]) -> dict[str, str]:
    places = sorted({*PACKAGES, *_in_the_way(files), *(path for path in files if "/" not in path)})
    command = f"for entry in list(os.ilistdir()):\n if entry[0] in {places!r}: survey(*entry[:2])"
    lines = repl.run(command).decode().splitlines()
    return {path: digest for digest, path in (line.split(" ", 1) for line in lines)}


def _differing(files: dict[str, bytes], found: dict[str, str]) -> list[str]:
    return [path for path, data in files.items() if found.get(path) != hashlib.sha256(data).hexdigest()]


def _miscopied(path: str) -> UserError:
    return UserError(f"{path} did not arrive intact: try another cable and run `mindreader flash` again.")
