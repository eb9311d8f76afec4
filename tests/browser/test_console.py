"""What the console and the projector do with JavaScript."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading


@pytest.fixture
def draft(server, desktop):
    def pair(preset, names):
        steps.become_first_organizer(desktop, server)
        steps.create_event(desktop, "Cup", preset)
        steps.paste_names(desktop, names)
        button(desktop, "Pair round 1").click()
        expect(heading(desktop, "Round 1 is a draft")).to_be_visible()

    return pair


def test_players_are_swapped_and_moved_by_pointer_and_by_keyboard(draft, desktop):
    draft("commander", [f"Player {letter}" for letter in "ABCDEFG"])
    first, second = (desktop.locator(f"#table-{number} label") for number in (1, 2))
    one, other = first.first.inner_text(), second.first.inner_text()
    first.first.drag_to(second.first)
    expect(first.first).to_have_text(other)

    for table in (first, second):
        table.first.press("Space")
    button(desktop, "Swap the two").press("Enter")
    expect(first.first).to_have_text(one)

    first.first.drag_to(desktop.locator("#table-2 h2"))
    expect(second).to_have_count(4)
    expect(second.last).to_have_text(one)


def test_the_projector_pages_through_every_name_and_the_clock_outlives_the_server(draft, server, desktop):
    names = [f"{letter}{number:02}" for letter in "ABCDEF" for number in range(10)]
    draft("mtg", names)
    screen = desktop.context.new_page()
    screen.goto(desktop.url + "projector/")
    expect(screen.get_by_role("heading", name="Scan to join")).to_be_visible()
    button(desktop, "Publish").click()
    expect(screen.get_by_role("heading", name="Pairings A–")).to_be_visible()
    expect(steps.text(screen, names[0], exact=True)).to_be_in_viewport()
    expect(steps.text(screen, names[-1], exact=True)).not_to_be_in_viewport()
    expect(steps.text(screen, names[-1], exact=True)).to_be_in_viewport()

    button(desktop, "Start the clock").click()
    expect(screen.get_by_role("timer", include_hidden=True).first).to_have_text(re.compile("^49:5"))
    server.restart()
    desktop.reload()
    expect(button(desktop, "Pause")).to_be_visible()
    expect(desktop.get_by_role("timer")).to_have_text(re.compile("^4[89]:"))
