"""One HTML page, which loads nothing and runs nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from mindreader.pages.parts import Marked
from mindreader_core import VERSION

_ENVIRONMENT = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_ENVIRONMENT.tests["marked"] = lambda cell: isinstance(cell, Marked)


def signature(name: str) -> str:
    """How a page of that name starts, so that a command can tell its own."""
    return f"<!doctype html>\n<!-- mindreader {name} -->"


def render_page(name: str, **values: object) -> str:
    return signature(name) + _ENVIRONMENT.get_template(f"{name}.html").render(version=VERSION, **values)
