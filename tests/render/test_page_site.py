"""The folder form of the page, served on the loopback address."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from phone import phone_in
from PIL import Image


@pytest.fixture
def server(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.slow
def test_it_installs_updates_and_works_offline(browser, run, server):
    address = f"http://127.0.0.1:{server.server_port}/site/"
    run("page", "original", "-o", "site/")
    with phone_in(browser) as phone:
        page = phone.open(address).page
        # Not wait_for_function: in older Playwrights it uses eval, which the page forbids.
        assert page.evaluate(
            """async () => {
                for (let i = 0; i < 600 && !navigator.serviceWorker.controller; i++)
                    await new Promise((wake) => setTimeout(wake, 50));
                return !!navigator.serviceWorker.controller;
            }"""
        )
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
        assert phone.guess == "salet"

        run("page", "safe", "-o", "site/")
        page.reload()
        page.wait_for_selector("#suggestion[data-guess=caret]")
        assert len(page.evaluate("caches.keys()")) == 1

        server.shutdown()
        server.server_close()
        phone.open(address + "index.html#adieu=BYBBY").solve_by_keyboard("wound")


def test_the_icons_are_as_the_manifest_says(run, tmp_path):
    run("page", "original", "-o", "new/site/")
    icons = json.loads((tmp_path / "new/site/manifest.webmanifest").read_text())["icons"]
    sizes = ["{}x{}".format(*Image.open(tmp_path / "new/site" / i["src"]).size) for i in icons]
    assert sizes == [icon["sizes"] for icon in icons] == ["192x192", "512x512"]


def test_another_site_is_left_alone(run, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "other site" in run("page", "original", "-o", "./", status=2).stderr
    assert "Cannot write" in run("page", "original", "-o", "index.html/", status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
