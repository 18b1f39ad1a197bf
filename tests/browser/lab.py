"""A real JupyterLab and a real Chromium, for the browser tests and the benchmarks."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

NAMES = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
NO_CHROMIUM = (
    "Chromium was not found: install it (apt-get install chromium), or set CHROMIUM to its path"
)
PANEL = "jupyterapp.shell.currentWidget"
CLOSE_ALL = """async () => {
    for (const panel of [...jupyterapp.shell.widgets("main")].filter((it) => it.sessionContext)) {
        await panel.sessionContext.shutdown();
        panel.dispose();
    }
}"""
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keeps off-screen cells findable
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


@contextlib.contextmanager
def serving(command, home, **environment):
    """Run a server on a free loopback port, and give its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    private = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(home))
    with open(Path(home, "log"), "w") as log:
        server = subprocess.Popen(
            [*command, f"--port={port}"], env=os.environ | private | environment,
            cwd=home, stdout=log, stderr=log, stdin=subprocess.DEVNULL,
        )  # fmt: skip
    try:
        _wait_for(port, server, Path(home, "log"))
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


@contextlib.contextmanager
def jupyter(folder, command=None, without=()):
    """Serve `folder` with `lassoviz lab`, as a reader would, `without` some extensions."""
    token = secrets.token_hex(16)
    command = command or [Path(sys.executable).with_name("lassoviz"), "lab", folder]
    exposed = {"expose_app_in_browser": True}
    files = {
        "jupyter_config.json": {"LabApp": exposed, "JupyterNotebookApp": exposed},
        "labconfig/page_config.json": {"disabledExtensions": dict.fromkeys(without, True)},
    }
    for plugin, values in SETTINGS.items():
        files[f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"] = values
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for name, values in files.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_text(json.dumps(values))
        with serving([*command, "--no-browser"], home, JUPYTER_TOKEN=token) as address:
            yield Server(address, token, Path(folder))


def _wait_for(port, server, log):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


class Server:
    def __init__(self, address, token, folder):
        self.address, self.token, self.folder = address, token, folder
        self.page = None

    def write(self, *sources):
        """A new notebook of these code cells. Returns its name."""
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        return name

    @contextlib.contextmanager
    def open(self, browser, name, width=1400, height=1000, route=None):
        """A notebook with a fresh kernel. JupyterLab is slow to load, so its page is used again.

        With `route`, the notebook gets a page of its own, at that address.
        """
        viewport = {"width": width, "height": height}
        if route is None:
            tab, self.page = Tab(self.page or self.empty_lab(browser)), None
            tab.page.set_viewport_size(viewport)
            tab.command("docmanager:open", path=name)
        else:
            tab = Tab(browser.new_page(viewport=viewport))
            tab.page.goto(f"{self.address}/{route}{name}?token={self.token}")
        tab.wait_until_idle(name)
        yield tab
        tab.page.evaluate(CLOSE_ALL)
        if route is None:
            self.page = tab.page
        else:
            tab.page.close()

    def empty_lab(self, browser):
        page = browser.new_page()
        page.goto(f"{self.address}/lab/workspaces/{secrets.token_hex(4)}?token={self.token}")
        page.locator(".jp-Launcher").wait_for(timeout=90_000)
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        return page


class Tab:
    """One notebook, open in the browser."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.figures = page.locator(".lv-figure")

    def wait_until_idle(self, name=""):
        path = f"window.{PANEL.replace('.', '?.')}?.context?.path"
        self.page.wait_for_function(f"name => {path}?.endsWith(name)", arg=name)
        kernel = f"window.{PANEL.replace('.', '?.')}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def run_all(self, figures):
        """Run every cell, and wait until this many figures have all their frames."""
        self.command("notebook:run-all-cells")
        assert not self.page.locator(".jp-RenderedText[data-mime-type$='stderr']").all_inner_texts()
        self.wait_until_ready(figures)

    def wait_until_ready(self, figures):
        ready = "document.querySelectorAll('.lv-figure[data-ready]').length"
        self.page.wait_for_function(f"{ready} === {figures}")

    def wait_until_laid_out(self):
        """Wait until every figure has been drawn for the room that it now has."""
        for _ in range(2):  # a scroll bar may come or go, which changes the room once more
            self.page.wait_for_timeout(400)
            self.page.wait_for_function("!document.querySelector('.lv-figure[data-resizing]')")

    def run_cell(self, index, wait=True):
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
        running = "jupyterapp.commands.execute('notebook:run-cell')"
        self.page.evaluate(f"async () => {{ {'await' * wait} {running} }}")

    def ask(self, expression):
        """The repr of an expression, from the notebook's kernel."""
        reply = self.page.evaluate(
            f"""async (it) => {{
                const request = {{code: '', silent: true, user_expressions: {{it}}}};
                const kernel = {PANEL}.sessionContext.session.kernel;
                return (await kernel.requestExecute(request).done).content.user_expressions?.it;
            }}""",
            expression,
        )
        if reply is None:  # the kernel drops whatever is queued behind an interrupted cell
            return self.ask(expression)
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"]

    def wait_for(self, condition):
        """Wait until an expression is true in the notebook's kernel."""
        deadline = time.monotonic() + 30
        while self.ask(f"bool({condition})") != "True":
            assert time.monotonic() < deadline, f"{condition} never became true"
            self.page.wait_for_timeout(50)
