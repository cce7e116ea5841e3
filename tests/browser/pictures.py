"""Takes the screenshots in docs/pictures. Run: python -m tests.browser.pictures"""

import io
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, room_player, staging
from tests.browser.demo_process import PATIENCE_SECONDS, Demo
from tests.browser.newcomer import Newcomer

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
SEED = 11


def save(page, name):
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=4)
    picture.quantize(palette=palette).save(FOLDER / name, optimize=True)


def table_and_tv(demo, opened):
    demo.act("deal", bots=["black"])
    staging.lay_out(demo)
    for slots in (("C2", "D2"), ("C3",), ("D4",)):
        staging.place_coin(demo, staging.between(demo, *slots))
    staging.next_task(demo)
    with opened("/", "desktop") as page:
        you = Newcomer(page, demo)
        you.ready_to_toss("red")
        expect(page.locator(".live-picture img")).to_be_visible()
        page.mouse.move(*you.pixel("E2"))
        save(page, "table.png")

    while demo.wait_for("state", lambda state: state["step"] == "check" or state["lamp"] == "red")["lamp"]:
        staging.press_ok(demo)
    with opened("/tv", "tv") as page:
        expect(page.locator("#zoom img")).not_to_have_js_property("naturalWidth", 0)
        save(page, "tv.png")


def king_lear(opened):
    with opened("/games", "desktop") as page:
        room_player.deal(page, "King Lear", {})
        for _ in range(5):
            room_player.is_due(page)
            room_player.make_move(page, room_player.pick_a_card(page))
        room_player.is_due(page)
        room_player.pick_a_card(page)
        save(page, "king-lear.png")


def main():
    FOLDER.mkdir(exist_ok=True)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with (
        TemporaryDirectory() as data,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        demo = Demo(data, seed=SEED, speed=3)

        @contextmanager
        def opened(path, screen):
            with browser.new_page(**chromium.SCREENS[screen]) as page:
                page.goto(demo.address + path, timeout=PATIENCE_SECONDS * 1000)
                yield page

        try:
            demo.start()
            table_and_tv(demo, opened)
            king_lear(opened)
        finally:
            demo.stop()


if __name__ == "__main__":
    main()
