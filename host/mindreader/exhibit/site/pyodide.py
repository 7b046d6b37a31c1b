"""Getting Pyodide, which is CPython for a browser. One release is pinned, since past ones have crashed iPhones."""

import shutil
import subprocess
import tarfile
import tempfile
from hashlib import sha256
from pathlib import Path

from mindreader.errors import UserError

VERSION = "314.0.8"
_PACKAGE = f"pyodide@{VERSION}"
_SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
_BY_HAND = f"unpack the npm package {_PACKAGE} and name its folder with --pyodide"


def pyodide_files(folder: Path | None) -> dict[str, bytes]:
    """The files that a site needs, by name: from this folder, or else through npm."""
    files = _from_folder(folder) if folder else _from_npm()
    for name, expected in _SHA256.items():
        if sha256(files.get(name, b"")).hexdigest() != expected:
            fault = f"has a {name} that is not Pyodide {VERSION}'s" if name in files else f"has no {name}"
            raise UserError(f"{folder or 'What npm fetched'} {fault}: {_BY_HAND}.")
    return files


def _from_folder(folder: Path) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in _SHA256 if (folder / name).is_file()}


def _from_npm() -> dict[str, bytes]:
    """npm keeps what it has fetched, so only the first time needs a network. None of the package's scripts is run."""
    if not (npm := shutil.which("npm")):
        raise UserError(f"The site needs Pyodide, and there is no npm to fetch it: install Node.js, or {_BY_HAND}.")
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", "--prefer-offline", "--ignore-scripts", "--fetch-retries=0", _PACKAGE]
        subprocess.run(command, cwd=scratch, capture_output=True)
        try:
            with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as package:
                members = {Path(member.name).name: package.extractfile(member) for member in package}
                return {name: file.read() for name, file in members.items() if file and name in _SHA256}
        except (OSError, EOFError, tarfile.TarError) as error:
            raise UserError(f"npm could not fetch Pyodide: check the network, or {_BY_HAND}.") from error
