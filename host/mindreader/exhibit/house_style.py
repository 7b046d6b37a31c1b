"""What a museum makes its own: colours, a logo, and whether there is sound."""

import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from mindreader.errors import UserError
from mindreader.exhibit.toml_file import read_toml

_FORMAT = "1"
# As in page/styles/room.css.
COLOURS = {
    "paper": "#f3ead3",
    "card": "#fffaec",
    "highlight": "#e2c98f",
    "ink": "#1d2426",
    "pencil": "#4d5352",
    "accent": "#a52a1a",
    "wall": "#5f8f89",
}
_SEEN_TOGETHER = [
    *((text, ground) for text in ("ink", "pencil", "accent") for ground in ("paper", "card")),
    ("ink", "highlight"),
]
_LEAST_CONTRAST = 4.5  # WCAG 2, level AA
_LOGO_TYPES = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}
_LARGEST_LOGO_MB = 5


@dataclass(frozen=True)
class Logo:
    media_type: str
    content: bytes


@dataclass(frozen=True)
class HouseStyle:
    colours: dict[str, str] = field(default_factory=dict)
    logo: Logo | None = None
    sound: bool = False

    def topic(self) -> dict[str, object]:
        return {"colours": self.colours, "logo": self.logo and "logo", "sound": self.sound}

    def hard_to_read(self) -> list[str]:
        """A sentence for each pair of colours that is too alike."""
        colours = COLOURS | self.colours
        return [
            f"{text} on {ground} has a contrast of {ratio:.1f} to 1, and some visitors need {_LEAST_CONTRAST}."
            for text, ground in _SEEN_TOGETHER
            if (ratio := _contrast(colours[text], colours[ground])) < _LEAST_CONTRAST
        ]


def read_colours(path: Path) -> dict[str, str]:
    version, colours = read_toml(path)
    if version not in ("", _FORMAT):
        raise UserError(f"{path} is not in format {_FORMAT}: upgrade mindreader, or start a new file.")
    if not colours:
        raise UserError(f'{path} has no colours in it: write a line such as accent = "#a52a1a".')
    for name, colour in colours.items():
        if name not in COLOURS:
            raise UserError(f"{path}: the display has no colour called {name}; it has {', '.join(COLOURS)}.")
        if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", colour):
            raise UserError(f'{path}: {name} must be a colour such as "{COLOURS[name]}", not {colour!r}.')
    return {
        name: colour if len(colour) == 7 else re.sub(r"\w", r"\g<0>\g<0>", colour) for name, colour in colours.items()
    }


def read_logo(path: Path) -> Logo:
    if path.stat().st_size > _LARGEST_LOGO_MB * 2**20:
        raise UserError(f"{path} is over {_LARGEST_LOGO_MB} MB: save the logo at a smaller size.")
    media_type, content = _LOGO_TYPES.get(path.suffix.lower()), path.read_bytes()
    if not (media_type and _is_picture(content, media_type)):
        raise UserError(f"{path} is not a whole SVG, PNG or JPEG picture with a name to match: save the logo again.")
    return Logo(media_type, content)


def _is_picture(content: bytes, media_type: str) -> bool:
    from PIL import Image

    try:
        if media_type == _LOGO_TYPES[".svg"]:  # a browser draws nothing of one that lacks the namespace
            return ElementTree.fromstring(content).tag == "{http://www.w3.org/2000/svg}svg"
        Image.open(io.BytesIO(content), formats=[media_type.removeprefix("image/").upper()]).load()
    except (SyntaxError, OSError, ValueError, LookupError, Image.DecompressionBombError):
        return False
    return True


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
