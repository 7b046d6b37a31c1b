"""The site's Python, in one zip: Pyodide's standard library, and this very package with the firmware's core."""

import io
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from zipfile import ZipFile, ZipInfo


def library(pyodide: dict[str, bytes], warn: Callable[[str], object]) -> bytes:
    """Of the standard library, only what trial games import is kept. Any other module of ours stays, as source."""
    with ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as archive:
        standard = {name: archive.read(name) for name in archive.namelist()}
    ours: dict[str, bytes] = {}
    for package in ("mindreader", "mindreader_core"):
        folder = Path(str(resources.files(package)))
        paths = [*folder.rglob("*.py"), *folder.rglob("*.json")]
        ours |= {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}
    ours["mindreader/__init__.py"] = b""  # the public API, which would need lazy-loader
    sources = _zipped(standard | ours)
    if not (compiled := _compiled(pyodide | {"python_stdlib.zip": sources})):
        warn("The site will be several times slower to start, since compiling it needs Node.js 18 or newer.")
        return sources
    return _zipped(compiled | {name: content for name, content in ours.items() if f"{name}c" not in compiled})


def _compiled(runtime: dict[str, bytes]) -> dict[str, bytes]:
    """The bytecode of what a game imports, by file. Only Pyodide's own Python can make it, so Node.js runs that."""
    if not (node := shutil.which("node")):
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in runtime.items():
            Path(scratch, name).write_bytes(content)
        script = shutil.copy(Path(__file__).with_name("compile.mjs"), scratch)
        if subprocess.run([node, script], cwd=scratch, capture_output=True).returncode:
            return {}
        return {path.relative_to(scratch).as_posix(): path.read_bytes() for path in Path(scratch).rglob("*.pyc")}


def _zipped(files: dict[str, bytes]) -> bytes:
    """Stored and undated: the whole compresses better than its parts, and the same sources give the same site."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return buffer.getvalue()
