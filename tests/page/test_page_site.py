"""The folder form of the page, served on the loopback address."""

import json

import pytest
from host import Host
from phone import phone_in
from PIL import Image

# Not wait_for_function: in older Playwrights it uses eval, which the page forbids.
INSTALLED = """async () => {
    for (let i = 0; i < 600 && !navigator.serviceWorker.controller; i++)
        await new Promise((wake) => setTimeout(wake, 50));
    return !!navigator.serviceWorker.controller;
}"""
#: A worker cannot take over a page that was loaded from outside its folder.
ACTIVE = """async () => {
    for (let i = 0; i < 600; i++) {
        const [found] = await navigator.serviceWorker.getRegistrations();
        if (found?.active) return found.scope;
        await new Promise((wake) => setTimeout(wake, 50));
    }
}"""
#: Looks for an update, and waits until any that it finds has been installed or turned down.
UPDATE = """async () => {
    const { installing: worker } = await (await navigator.serviceWorker.ready).update();
    while (worker?.state === "installing") await new Promise((wake) => setTimeout(wake, 20));
}"""


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as host:
        yield host


@pytest.fixture
def phone(browser, run):
    run("page", "original", "-o", "site/")
    with phone_in(browser) as phone:
        yield phone


@pytest.mark.slow
def test_it_installs_updates_and_works_offline(phone, run, host):
    page = phone.open(host.address + "site/").page
    assert page.evaluate(INSTALLED)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    assert phone.guess == "salet"

    run("page", "safe", "-o", "site/")
    page.reload()
    page.get_by_role("button", name="No, use CARET").wait_for()
    assert phone.guess == "salet"
    assert len(page.evaluate("caches.keys()")) == 1

    host.is_down = True
    phone.open(host.address + "site/index.html#adieu=BYBBY").press("Play on from here")
    phone.solve_by_keyboard("wound")


@pytest.mark.slow
def test_an_emptied_cache_is_filled_again(phone, host):
    page = phone.open(host.address + "site/").page
    assert page.evaluate(INSTALLED)
    page.evaluate("caches.keys().then(([key]) => caches.delete(key))")
    page.reload()
    host.is_down = True
    page.reload()
    assert phone.guess == "salet"


@pytest.mark.slow
def test_a_stale_page_is_not_kept_as_the_new_one(phone, run, host, tmp_path):
    page = phone.open(host.address + "site/").page
    assert page.evaluate(INSTALLED)
    index, caches = tmp_path / "site/index.html", page.evaluate("caches.keys()")
    old = index.read_bytes()
    run("page", "safe", "-o", "site/")
    new = index.read_bytes()
    index.write_bytes(old)
    page.evaluate(UPDATE)
    assert page.evaluate("caches.keys()") == caches
    index.write_bytes(new)
    page.reload()
    page.get_by_role("button", name="No, use CARET").wait_for()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "other", "status"), [("index.html", "", 404), ("", "index.html", 308)]
)
def test_a_host_may_serve_the_page_at_one_address_only(phone, host, path, other, status):
    host.statuses[f"/site/{other}"] = status
    page = phone.open(f"{host.address}site/{path}").page
    assert page.evaluate(INSTALLED)
    host.is_down = True
    assert phone.open(f"{host.address}site/{other}").guess == "salet"


@pytest.mark.slow
def test_a_host_may_serve_the_folder_with_no_slash(phone, host):
    host.aliases["/site"] = "/site/"
    phone.page.add_init_script("""localStorage.setItem("treegen /site firstWord", '"adieu"')""")
    page = phone.open(f"{host.address}site").page
    assert page.evaluate(ACTIVE) == f"{host.address}site/"
    assert (
        page.context.new_cdp_session(page)
        .send("Page.getAppManifest")["url"]
        .startswith(f"{host.address}site/")
    )
    assert page.evaluate("document.querySelector('[rel=icon]').href").endswith("site/icon-192.png")
    phone.play("BYBBB")
    host.is_down = True
    assert phone.reopen(f"{host.address}site/index.html").fragment == "adieu=BYBBB"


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
