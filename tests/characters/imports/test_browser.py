import json

from playwright.sync_api import expect

from tests.characters.importers.files import FIXTURES

SEED = """
    import json
    from tests.cast import make_table

    table = make_table("gurps")
    session = table.session("player")
    print(json.dumps([table.url("import_character"), session]))
"""


def test_a_phone_uploads_mends_confirms_and_rolls(server, devices):
    address, session = json.loads(server.python(SEED))
    phone = devices.phone(server, session, viewport={"width": 320, "height": 640})
    phone.goto(address)
    phone.get_by_label("Character file").set_input_files(FIXTURES / "marit.gcs")
    phone.get_by_role("button", name="Read the file").click()

    phone.get_by_label("Name", exact=True).fill("Marit the Mended")
    phone.get_by_label("IQ", exact=True).fill("17")
    assert phone.evaluate("document.documentElement.scrollWidth") == 320
    phone.get_by_role("button", name="Import and play").click()

    phone.wait_for_url("**/play/")
    phone.get_by_role("link", name="IQ 17").click()
    phone.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).click()
    expect(phone.locator(".die").first).to_be_visible()
    expect(phone.locator("main")).to_contain_text("Marit the Mended")
