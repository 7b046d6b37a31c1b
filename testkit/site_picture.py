"""Remakes docs/images/site.png, which shows the site on a phone: python -m testkit.site_picture [BUILT SITE]"""

import io
import sys
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from testkit.command import mindreader
from testkit.site import PHONE, Player, serving
from testkit.tools import CHECKOUT, chromium

_SCALE = 1.5
_BEZEL, _GAP = 18, 36


def screens(folder):
    with sync_playwright() as playwright, serving(folder) as server:
        browser = playwright.chromium.launch(executable_path=chromium())
        player = Player(browser.new_page(**PHONE, device_scale_factor=_SCALE, reduced_motion="reduce"))
        yield player.arrive(server.origin).page.screenshot()
        player.begin()
        for move in "LRRLRLLRLRLRRL":
            player.press(move)
        yield player.page.screenshot()
        player.play("LRLRRLRLL")
        player.see("after")
        yield player.page.screenshot()


def main():
    with TemporaryDirectory() as scratch:
        if not sys.argv[1:]:
            assert mindreader("site", scratch).exit_code == 0
        shots = [Image.open(io.BytesIO(shot)) for shot in screens(sys.argv[1] if sys.argv[1:] else scratch)]
    width, height = shots[0].width + 2 * _BEZEL, shots[0].height + 4 * _BEZEL
    picture = Image.new("RGBA", (len(shots) * (width + _GAP) - _GAP, height))
    for place, shot in enumerate(shots):
        left = place * (width + _GAP)
        ImageDraw.Draw(picture).rounded_rectangle((left, 0, left + width - 1, height - 1), 3 * _BEZEL, "#44494b")
        picture.paste(shot, (left + _BEZEL, 2 * _BEZEL))
    picture.quantize().save(CHECKOUT / "docs" / "images" / "site.png", optimize=True)


if __name__ == "__main__":
    main()
