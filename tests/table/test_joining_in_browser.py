import re

from playwright.sync_api import expect

from tests.browser.moves import found_campaign


def test_a_phone_joins_comes_back_and_is_removed(server, devices):
    devices.allow("status of (404|422)")
    gm, invitation = found_campaign(server, devices, "The Salt Road", "GURPS")
    gm.get_by_role("link", name="People").click()
    gm.get_by_role("link", name="Invite players").click()
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()

    phone = devices.phone(server)
    phone.goto(invitation)
    phone.get_by_label("Your name").fill("Pia")
    phone.get_by_role("button", name="Join the table").click()
    expect(phone).to_have_url(re.compile("/characters/"))
    expect(gm.locator("#arrivals")).to_contain_text("Pia")
    phone.goto("about:blank")

    phone.context.clear_cookies()  # as when the laptop has a new address
    phone.goto(invitation)
    phone.get_by_label("Your name").fill("pia")
    phone.get_by_role("button", name="Join the table").click()
    phone.get_by_role("button", name="Yes, I am Pia").click()
    code = phone.locator("#knock-code").inner_text()
    gm.get_by_role("dialog").get_by_role("button", name=f"Refuse Pia, code {code}").click()
    expect(gm.locator("#arrivals")).not_to_contain_text("asks to come back")
    gm.get_by_role("button", name="Close", exact=True).click()
    phone.get_by_role("link", name="Try again").click()
    phone.get_by_role("button", name="Pia").click()
    code = phone.locator("#knock-code").inner_text()
    gm.get_by_role("button", name=f"Allow Pia, code {code}").click()
    expect(phone).to_have_url(re.compile("/c/the-salt-road/"))

    gm.get_by_role("link", name="Remove Pia").click()
    gm.get_by_role("button", name="Remove", exact=True).click()
    expect(gm.locator("#seats")).not_to_contain_text("Pia")
    expect(phone).not_to_have_url(re.compile("^[^?]*/c/the-salt-road/"))
