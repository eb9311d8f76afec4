"""A deck check on a phone and on paper."""

import re

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, text

NAMES = ("Fable of the Mirror-Breaker", "Thoughtseize", "Orcish Bowmasters", "Bloodstained Mire")


def different_cards(count):
    return "\n".join(f"1 {NAMES[n % 4]} {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(count))


def hand_in(phone, decklist):
    phone.get_by_role("link", name="Submit a deck").tap()
    phone.get_by_label("Decklist or link").fill(decklist)
    button(phone, "Save my deck").tap()
    expect(text(phone, "Your deck is saved.")).to_be_visible()


def sheets(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_four_commander_lists_print_on_two_sheets(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Friday", "commander")
    link = steps.join_link(desktop)
    decklist = f"Commander\n1 Talrand, Sky Summoner\n\nDeck\n{different_cards(99)}\n2 Sol Ring"
    for name in ("Ana", "Bo", "Cy", "Di"):
        hand_in(steps.join(new_phone(), link, name), decklist)
    steps.pair_and_publish(desktop, "Pair round 1")
    steps.open_tab(desktop, "Desk")
    desktop.get_by_role("navigation", name="Tables for a deck check").get_by_role("link").click()
    di = desktop.get_by_role("region", name="Di", exact=True)
    expect(di).to_contain_text("102 cards")
    di.get_by_label("Sol Ring").check()
    expect(di).to_contain_text("2/102")
    assert [sheets(desktop, paper) for paper in ("A4", "Letter")] == [2, 2]


def test_ticks_outlast_a_redraw_and_a_reload_but_not_a_new_list(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Friday", "mtg")
    link = steps.join_link(desktop)
    for name in ("Ana", "Bo"):
        hand_in(
            steps.join(new_phone(), link, name), f"{different_cards(60)}\n\nSideboard\n{different_cards(15)}"
        )
    steps.pair_and_publish(desktop, "Pair round 1")
    judge = new_phone(storage_state=desktop.context.storage_state(), viewport={"width": 360, "height": 740})
    judge.goto(desktop.url)
    steps.open_tab(judge, "Desk")
    judge.get_by_role("navigation", name="Tables for a deck check").get_by_role("link").tap()
    ana, bo = (judge.get_by_role("region", name=name, exact=True) for name in ("Ana", "Bo"))
    expect(ana).to_contain_text("0/75")
    assert ana.bounding_box()["y"] == bo.bounding_box()["y"]
    assert steps.fits_the_screen(judge)
    assert [sheets(judge, paper) for paper in ("A4", "Letter")] == [1, 1]

    judge.context.set_offline(True)
    for own in (ana, bo):
        own.get_by_role("checkbox").first.check()
    judge.context.set_offline(False)
    judge.get_by_label("Minutes").fill("5")
    judge.get_by_label("Minutes").press("Enter")
    expect(text(judge, "Table 1 has 8 min extra.")).to_be_visible()
    expect(ana).to_contain_text("1/75")
    judge.reload()
    expect(ana.get_by_role("checkbox").first).to_be_checked()

    desktop.goto(ana.get_by_role("link", name="Ana").get_attribute("href"))
    field = desktop.locator("textarea[name=decklist]")
    field.evaluate(
        "(field, list) => { field.value = list; field.form.requestSubmit(); }", different_cards(61)
    )
    expect(ana).to_contain_text("0/61")
    expect(bo).to_contain_text("1/75")
    button(bo, "Clear the ticks").tap()
    judge.reload()
    expect(bo).to_contain_text("0/75")
