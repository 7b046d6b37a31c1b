"""Remakes the docs' pictures of the display, from seeded games on the real page: `python -m testkit.pictures`."""

import io
import threading
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from mindreader.exhibit.broadcast import Broadcast
from mindreader.exhibit.server import listen, web_server
from mindreader.exhibit.translations import load_words
from mindreader.exhibit.web import application
from testkit.gallery import kiosk
from testkit.rehearsal import Rehearsal
from testkit.tools import CHECKOUT

IMAGES = CHECKOUT / "docs" / "images"
SMALL, GAP, COLUMNS = (640, 360), 10, 2


def scenes(folder: Path) -> Iterator[object]:
    def rehearse(name: str, **settings: object) -> Rehearsal:
        return Rehearsal(virtual=True, archive=folder / name, **settings)

    show = rehearse("shannon")
    for _ in range(12):
        show.wake().finish()
    result = show.scene
    show.hear("card 4")
    fair_play = show.scene
    show.wait(80)
    yield show.scene
    yield rehearse("ensemble", default="ensemble").wake().play(14).scene
    show = rehearse("glass", mode="glass").wake().play(16)
    while show.scene["game"]["lesson"]["step"] != "betray":
        show.play(1)
    yield show.scene
    yield rehearse("rps", default="rps-ensemble").wake().play(17).scene
    yield from (result, fair_play)


def main() -> None:
    broadcast, shots = Broadcast(), []
    server = web_server(application(broadcast, lambda message: None))
    with TemporaryDirectory() as folder, listen(0) as listener, kiosk() as page:
        threading.Thread(target=server.run, args=([listener],)).start()
        try:
            page.emulate_media(reduced_motion="reduce")
            for scene in scenes(Path(folder)):
                broadcast.publish(words=[load_words()], scene=scene)
                page.goto("http://{}:{}/".format(*listener.getsockname()))
                page.wait_for_function("() => document.body.dataset.screen && document.fonts.status === 'loaded'")
                shots.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        finally:
            server.should_exit = True

    width, height = (side + GAP for side in SMALL)
    sheet = Image.new("RGB", (COLUMNS * width - GAP, len(shots) // COLUMNS * height - GAP), "white")
    for place, shot in enumerate(shots):
        sheet.paste(shot.resize(SMALL, Image.Resampling.LANCZOS), (place % COLUMNS * width, place // COLUMNS * height))
    for name, picture in {"exhibit-screens.png": sheet, "exhibit.png": shots[1].resize((1280, 720))}.items():
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)
        print(f"Wrote {IMAGES / name}")


if __name__ == "__main__":
    main()
