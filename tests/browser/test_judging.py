"""A judge on a phone, from the invitation to the ruling."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading


def test_a_judge_invited_by_link_takes_a_call_and_resolves_a_dispute(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Store Championship", "commander")
    link = steps.join_link(desktop)
    zoe, bo = (steps.join(new_phone(), link, name) for name in ("Zoë", "Bo"))
    steps.paste_names(desktop, ["Cy", "Di"])
    steps.pair_and_publish(desktop, "Pair round 1")

    steps.open_tab(desktop, "Staff")
    desktop.get_by_label("Name").fill("Maria")
    button(desktop, "Make their link").click()
    judge = new_phone()
    judge.goto(desktop.locator("#staff-link").inner_text())
    button(judge, "Join the staff").tap()
    expect(heading(judge, "Round 1")).to_be_visible()

    for phone in (zoe, bo):
        steps.table_of(phone, "Round 1")
    steps.report(zoe, "I won")
    expect(steps.text(bo, "Zoë won").first).to_be_visible()
    steps.report(bo, "I won")
    expect(judge.get_by_role("region", name="Disputes")).to_contain_text("Bo says: Bo won")
    button(bo, "Call a judge").tap()
    expect(steps.text(zoe, "A judge has been called.")).to_be_visible()
    assert steps.fits_the_screen(judge)

    button(judge, "Take the call").tap()
    expect(heading(judge, "Table 1")).to_be_visible()
    expect(steps.text(bo, "A judge is on the way.")).to_be_visible()
    assert steps.fits_the_screen(judge)
    button(judge, "Bo won").tap()
    expect(steps.text(zoe, "Confirmed: Bo won")).to_be_visible()
    button(judge, "Close the call").tap()
    expect(steps.text(judge, "Every table has finished.")).to_be_visible()
    expect(button(bo, "Call a judge")).to_be_visible()

    steps.open_tab(desktop, "Staff")
    button(desktop, "Remove").click()
    expect(steps.text(desktop, "Their access has ended.")).to_be_visible()
    expect(heading(judge, "Nothing is here")).to_be_visible()  # The page loads afresh by itself.
    assert judge.reload().status == 404
