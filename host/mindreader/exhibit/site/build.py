"""Writing the site: the display's page, with the files of page/ over it, and what those load.

All but index.html and offline.js goes in a folder that is named by its contents. So a browser never mixes two builds,
whatever its caches hold.
"""

import gzip
import json
import mimetypes
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from html import escape
from importlib import resources
from pathlib import Path
from string import Template

from mindreader.atomic import write_whole
from mindreader.box.virtual import LONGEST_LABEL
from mindreader.errors import UserError
from mindreader.exhibit.house_style import HouseStyle
from mindreader.exhibit.site.library import library
from mindreader.exhibit.site.pyodide import VERSION, pyodide_files
from mindreader.exhibit.site.visit import Choices, Visit
from mindreader.games import GAMES
from mindreader_core.machines import ALL_NAMES
from mindreader_core.rules import RULES
from mindreader_core.settings import MODES, RANGES, SettingError

_HERE = Path(__file__).parent
_BUILD = re.compile(r"mindreader-[0-9a-f]{12}")


def write_site(
    folder: Path, languages: list[dict[str, str]], style: HouseStyle, pyodide: Path | None, warn: Callable[[str], None]
) -> None:
    """An earlier site in the folder is replaced, and anything else there is left alone."""
    earlier = [path for path in folder.glob("*") if _BUILD.fullmatch(path.name)]
    if not earlier and any((folder / name).exists() for name in ("index.html", "offline.js")):
        raise UserError(f"{folder} holds another web site, which this would overwrite: name a new folder.")
    files = _pages(_HERE.with_name("page")) | _pages(_HERE / "page") | _runtime(pyodide_files(pyodide), warn)
    house = style.topic()
    if style.logo:
        files[logo := f"logo{mimetypes.guess_extension(style.logo.media_type)}"] = style.logo.content
        house["logo"] = logo
    facts = {
        "words": languages,
        "house": house,
        "invitations": _invitations(),
        "most": {"target": RANGES["target"][1], "rounds": RANGES["rounds"][1], "label": LONGEST_LABEL},
        "bytes": sum(len(content) for name, content in files.items() if name.endswith(".bin")),
    }
    files["scripts/site/facts.js"] = f"export default {json.dumps(facts, default=vars)};\n".encode()

    build = f"mindreader-{sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]}"
    index, offline = _index(files.pop("index.html").decode(), build, languages[0]), (_HERE / "offline.js").read_bytes()
    for name, content in files.items():
        (folder / build / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / build / name, content)
    write_whole(folder / "offline.js", f"const [BUILD, FILES] = {json.dumps([build, [*files]])};\n".encode() + offline)
    write_whole(folder / "index.html", index.encode())
    for path in set(earlier) - {folder / build}:
        shutil.rmtree(path)


def _pages(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _runtime(pyodide: dict[str, bytes], warn: Callable[[str], None]) -> dict[str, bytes]:
    """A plain server neither compresses, nor knows the type of .mjs or .wasm, so the names ask nothing of it."""
    font = resources.files("fontpkg_jost")
    notices = Template((_HERE / "notices.txt").read_text("utf-8")).substitute(version=VERSION)
    return {
        "pyodide/pyodide.js": pyodide["pyodide.mjs"],
        "pyodide/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide/pyodide-lock.json": pyodide["pyodide-lock.json"],
        "pyodide/wasm.bin": gzip.compress(pyodide["pyodide.asm.wasm"], 6, mtime=0),
        "pyodide/library.bin": gzip.compress(library(pyodide, warn), 6, mtime=0),
        "lettering.ttf": (font / "files" / "Jost[wght].ttf").read_bytes(),
        "notices.txt": notices.encode() + (font / "LICENSE").read_bytes(),
    }


def _invitations() -> list[object]:
    """How a box is set up for each opponent and mode that go together, the usual opponents first.

    With these the page can invite, and check its address, before Python has loaded.
    """
    usual, setups = [game.usual_machine for game in GAMES.values()], list[object]()
    for machine in sorted(ALL_NAMES, key=lambda name: name not in usual):
        for mode in MODES:
            with suppress(SettingError):
                setup = Visit(Choices(machine, mode), {}, []).scene().setup
                setups += [vars(setup) | {"rounds": RULES[setup.play].rounds}] if setup.opponent == machine else []
    return setups


def _index(page: str, build: str, words: dict[str, str]) -> str:
    """The display's own, with words for a browser in which none of its scripts can run."""
    policy = "default-src 'self'; img-src 'self' data:"
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}" />\n    <title>'
    shell = "<h1>{}</h1><p>{}</p>".format(*(escape(words[key]) for key in ("waiting.letterhead", "site.no_scripts")))
    page = page.replace("</head>", '  <link rel="stylesheet" href="styles/site.css" />\n  </head>')
    page = re.sub(r'(href|src)="(?=styles/|scripts/)', rf'\1="{build}/', page).replace("<title>", head, 1)
    return page.replace('<div class="screen">', f'<div class="screen shell">{shell}', 1)
