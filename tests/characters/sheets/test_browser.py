"""The sheet in a real browser: edited on a phone, live on a laptop, and printed."""

import json
import re

from playwright.sync_api import expect

SEED = """
    import json
    from dataclasses import replace
    from characters.services.creating import create_character
    from rules.gurps.traits import Skill
    from tests.cast import make_table, make_user
    from tests.sheets import SHEETS

    table = make_table("gurps")
    skills = tuple(Skill(key=str(n), name=f"Area Knowledge {n}", level=12) for n in range(150))
    create_character(by=table.by(), name="Kit", sheet=replace(SHEETS["gurps"], skills=skills))
    table.newcomer = table.campaign.seats.create(user=make_user(), name="Nell", role="player")
    cookies = {role: table.session(role) for role in ("gm", "newcomer")}
    print(json.dumps([table.url("characters"), cookies]))
"""


def test_a_newcomer_picks_and_edits_a_character_that_the_gm_accepts_and_prints(server, devices):
    party, sessions = json.loads(server.python(SEED))
    phone = devices.phone(server, sessions["newcomer"], viewport={"width": 320, "height": 640})
    laptop = devices.laptop(server, sessions["gm"])
    for page in (phone, laptop):
        page.goto(party)
    laptop.get_by_role("link", name=re.compile("^Kit")).click()

    phone.get_by_role("button", name="Play Kit").click()
    phone.wait_for_url("**/play/")
    phone.goto(laptop.url)
    phone.get_by_role("link", name="Add skill").click()
    phone.get_by_label("Name").fill("Axe")
    phone.get_by_role("button", name="Save and add another").click()
    expect(phone.get_by_role("dialog")).to_contain_text("added Skill: Axe")
    phone.get_by_label("Name").fill("Climbing")
    phone.keyboard.press("Enter")
    expect(laptop.locator("#row-skill-climbing")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 320

    laptop.get_by_role("button", name="Accept sheet").click()
    expect(phone.get_by_role("link", name="Add skill")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", laptop.pdf(format="A4"))) in (1, 2)
