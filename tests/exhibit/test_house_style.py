"""A museum's colours and logo, as its staff would save them."""

import re
from pathlib import Path

import pytest
from PIL import Image

from mindreader.exhibit.house_style import COLOURS, HouseStyle, read_colours, read_logo
from mindreader.exhibit.web import PAGE
from testkit.command import assert_refused, mindreader

SAMPLE = Path(__file__).parents[1] / "samples" / "colours-1.toml"


def test_the_sample_is_read():
    assert read_colours(SAMPLE) == {"paper": "#FFFFFF", "accent": "#5b2a86"}


def test_the_usual_colours_are_the_pages_own():
    styled = dict(re.findall(r"--(\w+): (#\w+);", (PAGE / "styles" / "room.css").read_text()))
    assert COLOURS.items() <= styled.items()


def test_colours_that_are_too_alike_are_named():
    assert HouseStyle().hard_to_read() == []
    (warning,) = HouseStyle({"highlight": "#666666"}).hard_to_read()
    assert warning.startswith("ink on highlight has a contrast of 2.7 to 1")


@pytest.mark.parametrize(("name", "media_type"), [("LOGO.PNG", "image/png"), ("logo.jpg", "image/jpeg")])
def test_a_logo_is_known_by_its_name_and_refused_if_it_is_cut_short(tmp_path, name, media_type):
    Image.radial_gradient("L").save(tmp_path / name)
    logo = read_logo(tmp_path / name)
    assert logo.media_type == media_type
    (tmp_path / name).write_bytes(logo.content[: len(logo.content) // 2])
    assert_refused(mindreader("exhibit", "--virtual", "--logo", tmp_path / name), "not a whole")


@pytest.mark.parametrize(
    ("option", "name", "content", "complaint"),
    [
        ("--colours", "ours.toml", b'background = "#fff"', "it has paper, card"),
        ("--colours", "ours.toml", b'paper = "white; color: red"', "such as"),
        ("--colours", "ours.toml", b"paper = #ffffff", "in straight quotes"),
        ("--colours", "ours.toml", b"", "no colours"),
        ("--logo", "logo.pdf", b"%PDF", "SVG, PNG or JPEG"),
        ("--logo", "logo.png", b"%PDF", "SVG, PNG or JPEG"),
        ("--logo", "logo.svg", b'<svg xmlns="http://www.w3.org/2000/svg"><g>', "not a whole"),
        ("--logo", "logo.svg", b"<svg></svg>", "not a whole"),
        ("--logo", "logo.png", b"\x89PNG" * 1_400_000, "over 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named(tmp_path, option, name, content, complaint):
    (tmp_path / name).write_bytes(content)
    assert_refused(mindreader("exhibit", "--virtual", option, tmp_path / name), complaint)
