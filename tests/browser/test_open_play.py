"""An open night, from opening the queue to the winner."""

import re

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import LONG_NAME, button, heading


def get_in_line(phone, bracket):
    phone.get_by_role("radio", name=bracket, exact=True).check()
    button(phone, "I'm free").tap()


def test_pods_start_as_players_come_free(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Casual night", "commander-open")
    link = steps.join_link(desktop)
    zoe, long = (steps.join(new_phone(), link, name) for name in ("Zoë", LONG_NAME))
    steps.paste_names(desktop, ["Ann", "Bo", "Cy"])
    button(desktop, "Open the queue").click()
    wall = desktop.context.new_page()
    wall.goto(desktop.url + "projector/")

    get_in_line(zoe, "3")
    expect(steps.text(zoe, "More players needed for a pod: 3.")).to_be_visible()
    expect(wall.locator(".waiting")).to_contain_text("Zoë")
    expect(desktop.locator(".queue")).to_contain_text("Zoë")
    for name in ("Ann", "Bo", "Cy"):
        desktop.get_by_role("checkbox", name=name, exact=True).check()
    button(desktop, "Queue them").click()
    expect(zoe.locator(".table-number")).to_have_text("1")
    expect(wall.locator(".flow")).to_contain_text("Zoë")

    late = new_phone()
    late.goto(link)
    late.get_by_label("Your name").fill("Dee")
    button(late, "Join").tap()
    for phone in (long, late):
        get_in_line(phone, "Any")
        expect(heading(phone, "You are in the queue")).to_be_visible()
    zoe.locator(".report > summary").tap()
    zoe.get_by_label("Don't put me back in the queue").check()
    button(zoe, "I won").tap()
    expect(heading(zoe, "Want a game?")).to_be_visible()
    expect(long.locator(".table-number")).to_have_text("1")
    expect(long.locator(".place")).to_contain_text("Dee")
    assert all(map(steps.fits_the_screen, (zoe, long, late)))

    expect(desktop.locator("#table-1")).to_contain_text("Dee")
    button(desktop, "Close the queue").click()
    expect(heading(zoe, "The queue is closed")).to_be_visible()
    desktop.locator("#table-1").get_by_role("button", name=re.compile("Draw")).click()
    button(desktop, "Finish the event").click()
    expect(heading(desktop, "Zoë wins")).to_be_visible()
    log = steps.download_log(desktop)
    assert [(round_["stage"], len(round_["pods"])) for round_ in log["rounds"]] == [(0, 1), (0, 1)]
