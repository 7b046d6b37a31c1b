// Run by library.py, in a folder that holds Pyodide. It writes there the bytecode of each module that a game imports.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const compiled = pyodide.runPython(`
import functools, importlib.util, json, marshal, sys, zipimport

# zipimport would compile each module twice to import it, and then again for us.
zipimport._compile_source = functools.cache(zipimport._compile_source)

from mindreader.exhibit.site.visit import Choices, Site, Visit
from mindreader.games import GAMES
from mindreader_core.machines import ALL_NAMES, load

for name in ALL_NAMES:
    load(name)
for game in GAMES.values():  # for the imports that are lazy
    visit = Visit(Choices(game.usual_machine, "normal"), {}, [])
    while not visit.result:
        visit.box.move(0)
        visit.scene()
    Site().answer(json.dumps(["replay", visit.result["link"]]))

heading = importlib.util.MAGIC_NUMBER + (1).to_bytes(12, "little")  # never checked against its source
{
    f"{spec.origin.removeprefix(spec.loader.archive)[1:]}c": heading + marshal.dumps(spec.loader.get_code(spec.name))
    for module in list(sys.modules.values())
    if (spec := getattr(module, "__spec__", None)) and isinstance(spec.loader, zipimport.zipimporter)
}
`);
for (const [name, bytes] of Object.entries(compiled.toJs({ dict_converter: Object.fromEntries }))) {
  mkdirSync(dirname(name), { recursive: true });
  writeFileSync(name, bytes);
}
