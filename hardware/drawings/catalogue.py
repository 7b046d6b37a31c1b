"""Every generated file, by its path under hardware/."""

from pathlib import Path

from . import cards, labels, layouts, power
from .enclosure import steps
from .enclosure.assembled import assembled
from .enclosure.coupon import coupon
from .enclosure.cut_files import as_dxf, as_svg
from .enclosure.design import design
from .enclosure.dimensions import Dimensions
from .enclosure.model import Model
from .enclosure.piece import MATERIALS
from .enclosure.sheet_map import sheet_map
from .enclosure.sheets import Sheet, lay_out
from .enclosure.template import drill_template
from .wiring import breadboard, cabinet, desk, drawer, pictures
from .wiring.circuit import wire_list
from .wiring.harness import Harness, looms
from .wiring.schematic import schematic

Drawing = str | bytes | Harness
CUT_FOLDER = "cabinet/cut"


def cut_sheets(model: Model) -> dict[str, Sheet]:
    sheets: dict[str, Sheet] = {}
    for material in MATERIALS:
        laid = lay_out([piece for piece in model.pieces if piece.material == material], model.sizes.kerf)
        sheets |= {f"{material}-{number}": sheet for number, sheet in enumerate(laid, 1)}
    [sheets["coupon"]] = lay_out(coupon(model.sizes), model.sizes.kerf)
    return sheets


def drawings(sizes: Dimensions) -> dict[str, Drawing]:
    model = design(sizes)
    sheets = cut_sheets(model)
    return {
        "power.md": power.page(),
        "rps-overlay.pdf": cards.rps_overlay(),
        "drawer/layouts.svg": layouts.picture(),
        "drawer/wiring.svg": drawer.picture(),
        "drawer/wires.csv": wire_list(drawer.circuit()),
        "desk/wiring.svg": breadboard.picture(),
        "desk/wires.csv": wire_list(desk.circuit()),
        "desk/card-face.pdf": cards.desk_face(),
        "cabinet/assembled.svg": assembled(model),
        "cabinet/fasteners.csv": model.fastener_list(),
        "cabinet/label.pdf": labels.exhibit_label(),
        "cabinet/drill-template.pdf": drill_template(model),
        "cabinet/wiring/wires.csv": wire_list(cabinet.circuit()),
        "cabinet/wiring/buttons.svg": pictures.buttons(),
        "cabinet/wiring/lamps.svg": pictures.lamps(),
        "cabinet/wiring/power.svg": pictures.power(),
        "cabinet/wiring/relays.svg": pictures.relays(),
        "cabinet/wiring/looms.svg": looms(),
        "cabinet/wiring/schematic.svg": schematic(),
        "cabinet/steps/pieces.svg": sheet_map(sheets),
        "cabinet/steps/tower-strips.svg": steps.tower_strips(model),
        "cabinet/steps/tower-stack.svg": steps.tower_stack(model),
        "cabinet/steps/deck-stack.svg": steps.deck_stack(model),
        "cabinet/steps/floor.svg": steps.floor_plan(model),
        "cabinet/steps/box.svg": steps.whole_box(model),
        **{f"{CUT_FOLDER}/{name}.dxf": as_dxf(sheet) for name, sheet in sheets.items()},
        **{f"{CUT_FOLDER}/{name}.svg": as_svg(sheet) for name, sheet in sheets.items()},
    }


def as_bytes(drawing: Drawing) -> bytes:
    if isinstance(drawing, Harness):
        return drawing.render()
    return drawing.encode() if isinstance(drawing, str) else drawing


def is_current(path: Path, drawing: Drawing) -> bool:
    if not path.is_file():
        return False
    if isinstance(drawing, Harness):
        return path.read_bytes().startswith(drawing.stamp)
    return path.read_bytes() == as_bytes(drawing)


def leftovers(folder: Path, wanted: dict[str, Drawing]) -> list[Path]:
    """Sheets from an earlier run that needed more of them. Cutting one would waste material."""
    patterns = [f"{CUT_FOLDER}/{material}-[0-9].{kind}" for material in MATERIALS for kind in ("dxf", "svg")]
    found = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    return [path for path in found if path.relative_to(folder).as_posix() not in wanted]
