"""A Pokémon event in three age divisions, from joining on phones to a winner in each."""

import re

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading

ON_PHONES = {"Ann": "Junior", "Bo": "Senior", "Cy": "Masters"}


def join(phone, link, name):
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label(ON_PHONES[name]).tap()
    button(phone, "Join").tap()
    expect(steps.text(phone, f"Division: {ON_PHONES[name]}")).to_be_visible()
    return phone


def win(phone):
    phone.locator(".report > summary").tap()
    button(phone, re.compile("^I won")).first.tap()


def test_each_division_is_paired_ranked_and_won_by_itself(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "League Cup", "pokemon")
    phones = {name: join(new_phone(), steps.join_link(desktop), name) for name in ON_PHONES}
    desktop.get_by_label("Names, one per line").fill("Di Roth, JR\nEd Wu, seniors\nFlo Ito, MA")
    button(desktop, "Add players").click()
    expect(heading(desktop, "Check the list")).to_be_visible()
    desktop.locator("button[name=add]").click()
    expect(steps.text(desktop, "Added 3 players")).to_be_visible()
    steps.open_tab(desktop, "Console")
    expect(steps.text(desktop, "paired with Senior, Masters")).to_be_visible()

    desktop.get_by_role("link", name="Change the divisions").click()
    desktop.get_by_label("Apart", exact=True).check()
    desktop.get_by_role("group", name="Whole event").get_by_label("Swiss rounds").fill("1")
    desktop.get_by_role("group", name="Whole event").get_by_label("Cut").select_option(label="No cut")
    desktop.get_by_role("group", name="Masters").get_by_label("Cut").select_option(label="Top 2")
    button(desktop, "Save the divisions").click()
    expect(steps.text(desktop, "1 round and a top 2")).to_be_visible()
    steps.open_tab(desktop, "Console")

    steps.pair_and_publish(desktop, "Pair round 1")
    for (name, phone), opponent in zip(phones.items(), ("Di Roth", "Ed Wu", "Flo Ito"), strict=True):
        expect(phone.locator(".place")).to_contain_text(
            re.compile(f"{ON_PHONES[name]}.*{opponent}", re.DOTALL)
        )
        win(phone)
    expect(heading(desktop, "Cut each division")).to_be_visible()

    steps.pair_and_publish(desktop, "Make the cut")
    expect(phones["Cy"].locator(".place")).to_contain_text("Masters · Final")
    expect(heading(phones["Ann"], "Thanks for playing")).to_be_visible()
    win(phones["Cy"])
    expect(steps.text(desktop, "Junior: Ann · Senior: Bo · Masters: Cy")).to_be_visible()
    button(desktop, "Finish the event").click()

    expect(heading(desktop, "The winners")).to_be_visible()
    for name, phone in phones.items():
        expect(phone.locator(".podium li").first).to_have_text(f"{name}Winner")
        assert steps.fits_the_screen(phone)
