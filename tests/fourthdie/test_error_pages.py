from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def test_an_error_page_is_usable_on_a_phone_and_runs_no_inline_script(server, devices):
    devices.allow("status of 404")
    page = devices.phone(server)
    page.goto("/nowhere/")
    expect(page.get_by_role("heading")).to_have_text("There is nothing here for you")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert Axe().run(page).violations_count == 0

    with page.expect_console_message():
        page.evaluate("""() => {
            const script = document.createElement("script");
            script.textContent = "document.title = 'ran'";
            document.body.append(script);
        }""")
    assert page.title() != "ran"
    (refusal,) = devices.close()
    assert "Content Security Policy" in refusal
