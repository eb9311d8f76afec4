"""What organizers and players do, in the words that the pages use."""

import json
import re

from playwright.sync_api import expect

PASSWORD = "seven hills of Rome"
LONG_NAME = (
    "WolfeschlegelsteinhausenbergerdorffFeatherstonehaughSmythson"  # 60 letters, and nowhere to break.
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def heading(page, name):
    return page.get_by_role("heading", name=name, level=1)


def text(within, words, **options):
    """Not the copy that screen readers are given for a few seconds."""
    page = getattr(within, "page", within)
    return within.get_by_text(words, **options).and_(page.locator(":not(#announcer *)"))


def open_tab(page, name):
    page.get_by_role("navigation", name="Event").get_by_role("link", name=name).click()


def become_first_organizer(page, server):
    page.goto(server.first_organizer_link)
    page.get_by_label("Username").fill("organizer")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    button(page, "Create account").click()


def create_event(page, name, preset):
    page.get_by_role("link", name="New event").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.locator(f"input[value={preset}]").check()
    button(page, "Create event").click()


def paste_names(page, names):
    page.get_by_label("Names, one per line").fill("\n".join(names))
    button(page, "Add players").click()
    expect(text(page, f"Added {len(names)} player")).to_be_visible()


def change_settings(page, choices=None, numbers=None):
    open_tab(page, "Settings")
    for label, value in (choices or {}).items():
        page.get_by_label(label, exact=True).select_option(label=value)
    for label, value in (numbers or {}).items():
        page.get_by_label(label, exact=True).fill(str(value))
    button(page, "Save settings").click()
    expect(text(page, "Saved.")).to_be_visible()
    open_tab(page, "Console")


def join(phone, link, name):
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join").tap()
    expect(heading(phone, "You're in")).to_be_visible()
    return phone


def join_link(page):
    return page.locator("#join-link").get_attribute("href")


def pair_and_publish(page, step):
    button(page, step).click()
    expect(heading(page, re.compile("is a draft|is not published yet"))).to_be_visible()
    button(page, "Publish").click()
    expect(heading(page, "outstanding")).to_be_visible()


def table_of(phone, round_title):
    """Waits, with no reload, until the phone shows that round. None if the player has no table in it."""
    expect(phone.locator(".place")).to_contain_text(round_title)
    number = phone.locator(".table-number")
    return int(number.inner_text()) if number.count() else None


def report(phone, result):
    phone.locator(".report > summary").tap()
    button(phone, result).tap()


def settle_the_rest(page):
    """The first seat wins each table that is still outstanding."""
    page.reload()
    for table in page.locator("form.table:not(.done)").evaluate_all("tables => tables.map(t => t.id)"):
        page.locator(f"#{table}").get_by_role("button", name=re.compile("won")).first.click()
        expect(page.locator(f"#{table}.done")).to_be_visible()


def download_log(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the log").click()
    return json.loads(download.value.path().read_bytes())


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
