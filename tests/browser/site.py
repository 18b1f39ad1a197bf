"""The built book: served on a loopback port, or opened from disk with the network blocked."""

import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.reader import Card

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1024, "height": 900}}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextlib.contextmanager
def visit(browser, address, home, **options):
    """A page that must raise no error, and ask for nothing outside `home`."""
    with browser.new_context(**options) as context:
        page, troubles = context.new_page(), []
        context.on("request", lambda r: r.url.startswith((home, "data:")) or troubles.append(r.url))
        page.on("pageerror", troubles.append)
        page.on("console", lambda line: line.type == "error" and troubles.append(line.text))
        page.goto(address)
        expect(page.locator(".lv-embedded:not(:has(.lv-figure))")).to_have_count(0)
        yield page
    assert not troubles, troubles


def offline(browser, file, **options):
    return visit(browser, file.as_uri(), "file:", offline=True, **options)


class Site:
    def __init__(self, browser, folder, address):
        self.browser, self.folder, self.address = browser, folder, address

    def open(self, name, device=LAPTOP):
        return visit(self.browser, self.address + name, self.address, **device)


def live_card(page, number):
    """A page's first, second, ... figure, scrolled to and joined to Python."""
    root = page.locator(f"#figure-{number} .lv-figure")
    root.scroll_into_view_if_needed()
    expect(root).to_have_attribute("data-live", "", timeout=60_000)
    expect(root).not_to_have_attribute("data-resizing", "")
    return Card(root)
