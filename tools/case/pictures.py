"""Remakes the guides' pictures of the case: python -m tools.case.pictures

It needs OpenSCAD, Chromium and pdftoppm. With no desktop, run it under xvfb-run.
"""

import hashlib
import io
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops, ImageOps
from PIL.PngImagePlugin import PngInfo

from tools.case import model, paper
from tools.playing.browser import chromium

FOLDER = Path(__file__).parents[2] / "docs/images"
SOURCE = Path(__file__).with_name("pictures.scad")
# Each view has a file, a width in pixels, and the camera's angles.
VIEWS = {
    "closed": ("case.png", 480, (50, 0, 20)),
    "exploded": ("case-exploded.png", 600, (64, 0, 20)),
    "inside": ("case-inside.png", 720, (0, 0, 0)),
}


def fingerprint(numbers):
    """Each picture keeps this, so that a test can tell when the model has changed since."""
    return hashlib.sha256(json.dumps(numbers).encode()).hexdigest()


def render(view, angles, stls):
    """The view is drawn large and with room to spare, and then cropped."""
    camera = "--camera=10,85,130,{},{},{},1400".format(*angles)
    options = [camera, "--projection=ortho", "--colorscheme=Nature", "--imgsize=3000,3000"]
    settings = {"part": "none", "view": view, "angles": angles, "stls": stls}
    png = model.openscad(SOURCE, "png", *options, **model.RECOMMENDED.settings, **settings)
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    background = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    drawn = ImageChops.difference(picture, background).convert("L").point(lambda n: 255 * (n > 0))
    on_white = Image.composite(picture, Image.new("RGB", picture.size, "white"), drawn)
    return ImageOps.expand(on_white.crop(drawn.getbbox()), 40, "white")


def first_pages(pdf, count):
    """A picture of a document's first pages, side by side."""
    pages = []
    for number in map(str, range(1, count + 1)):
        png = subprocess.check_output(["pdftoppm", "-f", number, "-l", number, "-"], input=pdf)
        pages.append(ImageOps.expand(Image.open(io.BytesIO(png)), 8, "grey"))
    row = Image.new("RGB", (pages[0].width * count, pages[0].height))
    for n, page in enumerate(pages):
        row.paste(page, (n * page.width, 0))
    return row


def save(picture, name, width, numbers):
    notes = PngInfo()
    notes.add_text("model", fingerprint(numbers))
    smaller = ImageOps.contain(picture, (width, 10 * width), Image.Resampling.LANCZOS)
    smaller.quantize(kmeans=1).save(FOLDER / name, pnginfo=notes)
    print(f"Wrote {name}")


def main():
    numbers = model.numbers(**model.RECOMMENDED.settings)
    with TemporaryDirectory() as stls:
        for name, stl in model.solids(**model.RECOMMENDED.settings).items():
            Path(stls, f"{name}.stl").write_bytes(stl)
        for view, (name, width, angles) in VIEWS.items():
            save(render(view, angles, stls), name, width, numbers)
    with chromium() as browser:
        sheets = paper.pdf(browser, paper.sheets(numbers))
    save(first_pages(sheets, 3), "case-sheets.png", 1100, numbers)


if __name__ == "__main__":
    main()
