"""Time the controls of a figure on any page."""

import statistics
from pathlib import Path

from tests.browser.reader import HANDLE

HAND = Path(__file__).with_name("hand.js").read_text(encoding="utf-8")
DRAG_MS = 2000


def watch(area):
    area.scroll_into_view_if_needed()
    area.page.evaluate(f"() => {{ if (!window.hand) {{ {HAND} }} }}")
    area.evaluate("area => hand.watch(area)")
    area.page.wait_for_timeout(300)


def median_latency(page, actions, pause):
    lags = []
    for act in actions:
        act()
        lags.append(page.evaluate("hand.latency()"))
        page.wait_for_timeout(pause)
    seen = [lag for lag in lags if lag is not None]
    return statistics.median(seen) if seen else None


def time_slider(handle, pause=150, settle=lambda: None):
    """Key to picture, then pictures a second in a drag."""
    page = handle.page
    handle.focus()
    keys = [lambda key=key: page.keyboard.press(key) for key in ("ArrowRight", "ArrowLeft") * 3]
    latency = median_latency(page, keys, pause)
    settle()
    return handle.evaluate("(handle, ms) => hand.drag(handle, ms)", DRAG_MS) | {"ms": latency}


def time_points(card):
    """Pictures a second while a point is swung about, and the lag when it stops."""
    page, tile = card.page, card.locator(".lv-draggable").first
    tile.press("ArrowUp")  # brings up the ring, which shows where a point is
    ring = tile.locator(".lv-ring").bounding_box()
    page.mouse.move(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    page.mouse.down()
    rate = tile.evaluate("(tile, ms) => hand.swing(tile, ms)", DRAG_MS)
    page.wait_for_timeout(500)
    lag = page.evaluate("Math.max(0, hand.pictures.at(-1) - hand.acted)")
    page.mouse.up()
    return {"rate": rate, "ms": lag}


def time_every_control(card, settle=lambda: None):
    """{control: timings}. Each starts from the figure's opening state, as far as buttons allow."""
    if (skip := card.locator(".lv-skip")).count():
        skip.click()
    watch(card)
    settle()
    timings = {}
    for row in card.locator(".lv-controls .lv-row").all():
        name, box = row.get_attribute("data-control"), row.locator(".lv-box")
        settle()
        if box.count() and row.locator(HANDLE).get_attribute("max") == "0":
            continue  # the steps of an exercise that is still to be written
        if box.count():
            opening = box.input_value()
            timings[name] = time_slider(row.locator(HANDLE), settle=settle)
            timings[name]["kind"] = "step" if row.locator(".lv-play").count() else "slider"
            box.fill(opening)
            box.press("Enter")
        elif row.locator(".lv-help").count() and card.locator(".lv-draggable").count():
            timings[name] = time_points(card) | {"kind": "points"}
        elif (menu := row.locator("select")).count():
            opening = menu.evaluate("menu => menu.selectedIndex")
            picks = [lambda k=k, m=menu: m.select_option(index=k) for k in (2, 3, 4, opening)]
            timings[name] = {"kind": "choice", "ms": median_latency(card.page, picks, 400)}
        else:
            buttons = sorted(row.locator("button").all(), key=is_pressed)
            presses = [button.click for button in buttons]
            timings[name] = {"kind": "choice", "ms": median_latency(card.page, presses, 400)}
    return timings


def is_pressed(button):
    return button.get_attribute("aria-pressed") == "true"


def rows_for(chapter, card, timings):
    """A row of a table for each of a figure's controls."""
    title = card.locator(".lv-title").inner_text().replace("|", "\\|")
    for name, timing in timings.items():
        row = {"chapter": chapter, "figure": title, "control": name, "kind": timing["kind"]}
        if timing["kind"] == "step":
            row["steps shown"] = f"{timing['shown']}/{timing['passed']}"
        elif "rate" in timing:
            row["pictures/s"] = float(timing["rate"])
        yield row | {"response, ms": timing["ms"] and float(timing["ms"])}


def worst_cases(rows):
    """For each kind of control, the median and the worst."""
    for kind in ("slider", "points", "step", "choice"):
        some = [row for row in rows if row["kind"] == kind]
        summary = {"kind": kind, "controls": len(some)}
        if rated := [row for row in some if "pictures/s" in row]:
            slowest = min(rated, key=lambda row: row["pictures/s"])
            summary["median pictures/s"] = statistics.median(row["pictures/s"] for row in rated)
            summary["fewest"] = slowest["pictures/s"]
            summary["at"] = f"`{slowest['control']}` in {slowest['chapter']}"
        lags = [row["response, ms"] for row in some if row["response, ms"] is not None]
        if lags:
            summary |= {"median response, ms": statistics.median(lags), "longest": max(lags)}
        yield summary
