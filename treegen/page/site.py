"""What a phone needs beside the page, to keep it on the home screen and open it offline."""

import hashlib
import io
from pathlib import Path

import orjson
from PIL import Image, ImageDraw

from treegen.errors import InputError, printable
from treegen.files import write_file
from treegen.page.linking import script

_PAPER = "#faf9f6"
_ICON_TILES = ("#666b70", "#f2c94c", "#2e7d46", "#2e7d46")
_ICON_SIZES = (192, 512)
_SIGNATURE = b"Made with treegen"


def save_site(html: str, title: str, folder: Path) -> None:
    _prepare(folder)
    icons = {f"icon-{size}.png": _icon(size) for size in _ICON_SIZES}
    assets = {**icons, "manifest.webmanifest": _manifest(title)}
    version = hashlib.sha256(b"".join([html.encode(), *assets.values()])).hexdigest()[:16]
    site = orjson.dumps({"version": version, "assets": list(assets)}).decode()
    worker = f"const SITE = {site};\n" + script("service-worker")
    # The worker goes last: a change in it is what tells a phone to fetch the rest.
    for name, content in assets.items():
        write_file(folder / name, content)
    # The worker looks for the version in the page, so that it never stores a stale one.
    stamped = html.replace('name="version" content=""', f'name="version" content="{version}"', 1)
    write_file(folder / "index.html", stamped)
    write_file(folder / "service-worker.js", worker)


def _prepare(folder: Path) -> None:
    index = folder / "index.html"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        is_foreign = index.exists() and _SIGNATURE not in index.read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot write in {printable(folder)}: {error.strerror}. Choose another folder."
        ) from None
    if is_foreign:
        raise InputError(
            f"{printable(index)} is some other site's page. Choose another folder, or remove it."
        )


def _manifest(title: str) -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    manifest = {
        "name": title,
        "start_url": "index.html",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return orjson.dumps(manifest, option=orjson.OPT_INDENT_2)


def _icon(size: int) -> bytes:
    """Four tiles, inside the circle that a launcher may crop to. Drawn large to smooth them."""
    image = Image.new("RGB", (2000, 2000), _PAPER)
    for index, colour in enumerate(_ICON_TILES):
        left, top = 420 + 610 * (index % 2), 420 + 610 * (index // 2)
        ImageDraw.Draw(image).rounded_rectangle((left, top, left + 550, top + 550), 100, colour)
    file = io.BytesIO()
    image.resize((size, size)).save(file, "png")
    return file.getvalue()
