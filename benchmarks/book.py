"""The static book: its build, its pages, and every control on them. Also the other commands."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.controls import rows_for, time_every_control, worst_cases
from benchmarks.measure import Report, peak_bytes, ranges, seconds
from lassoviz import figures
from tests.browser.lab import chromium, jupyter
from tests.browser.site import live_card, served

LASSOVIZ = Path(sys.executable).with_name("lassoviz")
USABLE = "document.readyState !== 'loading' && !document.querySelector('[data-frames]')"
PYTHON_STARTED = "performance.getEntriesByName('python started')[0]?.startTime"


def commands(folder):
    start = time.perf_counter()
    subprocess.run([LASSOVIZ, "site", folder / "site"], check=True, capture_output=True)
    yield {"what": "lassoviz site", "seconds": time.perf_counter() - start}
    start = time.perf_counter()
    with jupyter(folder / "lab"):
        yield {"what": "lassoviz lab, until it serves", "seconds": time.perf_counter() - start}
    for form in ("svg", "png", "pdf", "gif", "html"):

        def save(form=form):
            figures.little_guy().save(folder / f"guy.{form}")

        row = {"what": f"little_guy().save as {form.upper()}", "seconds": seconds(save)}
        yield row | {"peak MB": peak_bytes(save) / 1e6}


def opening(page, address, file):
    page.goto(address + file.name, wait_until="commit")
    page.wait_for_function(USABLE)
    usable = page.evaluate("performance.now()") / 1000
    started = page.wait_for_function(PYTHON_STARTED).json_value() / 1000
    times = {"usable after, s": usable, "Python started after, s": started}
    return {"chapter": file.stem, "page, MB": file.stat().st_size / 1e6, **times}


def every_control(page, file):
    for number in range(1, page.locator(".figure").count() + 1):
        card = live_card(page, number).root

        def settle():
            page.wait_for_timeout(200)
            page.wait_for_function("!document.querySelector('[data-live]:not([data-ready])')")

        yield from rows_for(f"chapter {int(file.stem[:2])}", card, time_every_control(card, settle))


def main(wanted):
    """`wanted` is some chapters' numbers, such as 02; with none, everything is timed."""
    report, pages, controls = Report("book-part" if wanted else "book"), [], []
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        report.headline("Commands and saving", [*commands(Path(name))])
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        with served(site := Path(name, "site")) as address:
            opening(page, address, site / "index.html")  # fills the browser's cache
            for file in sorted(site.glob("[0-9]*.html")):
                if not wanted or file.name[:2] in wanted:
                    pages.append(opening(page, address, file))
                    controls += every_control(page, file)
    report.table("Each page of the site", pages)
    report.table("Every control on the site", controls)
    report.headline("Opening a page of the site", [*ranges(pages)])
    report.headline("Controls on the site", [*worst_cases(controls)])


if __name__ == "__main__":
    main(sys.argv[1:])
