"""What a phone needs beside the page, to keep it on the home screen and open it offline."""

import hashlib
from pathlib import Path

import orjson

from treegen.errors import InputError, printable
from treegen.files import write_file
from treegen.page.linking import script

_PAPER = "#faf9f6"
#: The icons beside this file keep their tiles inside the circle that a launcher may crop to.
_ICONS = {"icon-192.png": "192x192", "icon-512.png": "512x512"}
#: Any release's page has this, in a comment if its footer is in another language.
_SIGNATURE = b"Made with treegen"


def save_site(html: str, title: str, language: str, folder: Path) -> None:
    _prepare(folder)
    icons = {name: Path(__file__).with_name(name).read_bytes() for name in _ICONS}
    assets = {**icons, "manifest.webmanifest": _manifest(title, language)}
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


def _manifest(title: str, language: str) -> bytes:
    icons = [
        {"src": name, "sizes": sizes, "purpose": "any maskable", "type": "image/png"}
        for name, sizes in _ICONS.items()
    ]
    manifest = {
        "name": title,
        "lang": language,
        "start_url": "index.html",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
    return orjson.dumps(manifest, option=orjson.OPT_INDENT_2)
