"""Remakes the manual's pictures from the demo: `python -m docs.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from tests.browser import moves
from tests.support.browser import Devices, launch_chromium
from tests.support.server import Server

IMAGES = Path(__file__).parent / "images"
GAP = 24
EVENING = {"reduced_motion": "reduce", "locale": "en-GB"}


def picture(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    return Image.open(io.BytesIO(page.screenshot(caret="initial")))


def save(name: str, *pictures: Image.Image) -> None:
    width, height = pictures[0].size
    sheet = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height))
    for place, each in enumerate(pictures):
        sheet.paste(each, (place * (width + GAP), 0))
    sheet.save(IMAGES / f"{name}.png", optimize=True)


def take_pictures(server: Server, devices: Devices) -> None:
    seats = moves.demo_seats(server)
    gm = moves.sit(devices.laptop(server, **EVENING), seats["gurps"][0])
    save("dashboard", picture(gm))
    dark = {"color_scheme": "dark", **EVENING}
    save("dashboard-shadowrun", picture(moves.sit(devices.laptop(server, **dark), seats["sr2"][0])))

    mara = moves.sit(devices.phone(server, **EVENING), seats["gurps"][1])
    moves.open_line(mara, "Merchant")
    moves.dialog(mara).get_by_label("Bad Temper").check()
    moves.fill(mara, reason="I am so rude that he gives in")
    expect(mara.locator("#forecast-button")).to_have_text("Ask the GM")
    mara.evaluate("scrollTo(0, 0)")
    odds = picture(mara)
    moves.send(mara, "Ask the GM")
    moves.press(gm.locator(".approval", has_text="Mara"), "Accept")
    moves.with_real_dice(mara, "Throw four dice", "4 1 3 5")

    kestrel = moves.sit(devices.phone(server, **dark), seats["sr2"][1])
    karma = picture(kestrel)
    moves.tab(kestrel, "Ledger")
    save("phones", odds, picture(mara), karma, picture(kestrel))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder) / "data").start()
        try:
            take_pictures(server, Devices(launch_chromium(playwright)))
        finally:
            server.close()


if __name__ == "__main__":
    main()
