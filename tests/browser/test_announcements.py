"""An announcement reaches phones and the projector, and a phone that asked rings for its news."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button

# The browser's own calls still run, so one that it would refuse fails the test.
COUNT_RINGS = """{
  window.rings = { buzzes: 0, notes: 0 };
  const { vibrate } = Navigator.prototype, { start } = OscillatorNode.prototype;
  Navigator.prototype.vibrate = function (pattern) {
    rings.buzzes += vibrate.call(this, pattern);
  };
  OscillatorNode.prototype.start = function (at) {
    rings.notes += this.context.state === "running";
    start.call(this, at);
  };
}"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTES_IN_A_CHIME = 3
TOGETHER_MS = 1000


@pytest.fixture
def phones(server, desktop, new_phone):
    """Ann's and Bo's, in a 1v1 event that is ready to pair."""
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Modern Monday", "mtg")
    link = steps.join_link(desktop)
    ann = new_phone()
    ann.add_init_script(COUNT_RINGS)
    return steps.join(ann, link, "Ann"), steps.join(new_phone(), link, "Bo")


def is_streaming(*pages):
    for page in pages:
        expect(page.locator("#live")).to_have_attribute("data-state", "streaming")


def announce(desktop, text):
    desktop.get_by_role("link", name="Announce", exact=True).click()
    desktop.get_by_role("textbox", name="Announcement").fill(text)
    button(desktop, "Send to the room").dblclick()
    expect(desktop.get_by_role("listitem").filter(has_text=text)).to_have_count(1)


def banner(page):
    return page.get_by_role("complementary", name="Announcement")


def test_an_announcement_reaches_every_page_without_a_request_and_goes_again(desktop, phones):
    ann, bo = phones
    bo.clock.install()
    bo.goto(bo.url + "deck/")
    bo.locator("textarea").first.fill("60 Island")
    steps.pair_and_publish(desktop, "Pair round 1")
    wall = desktop.context.new_page()
    wall.goto(desktop.url + "projector/")
    report = ann.locator(".report > summary")
    expect(report).to_be_visible()
    is_streaming(ann, bo, wall)
    before = report.bounding_box()
    for phone in phones:
        phone.route("**/*", lambda route: route.abort())  # The streams are open already.

    announce(desktop, "<b>Lunch</b> is here")
    for page in (ann, bo, wall):
        expect(banner(page)).to_contain_text("<b>Lunch</b> is here")
        expect(banner(page)).to_be_in_viewport(ratio=1)
    expect(ann.locator("#announcer > p").last).to_have_text("Announcement: <b>Lunch</b> is here")
    assert report.bounding_box() == before
    expect(bo.locator("textarea").first).to_have_value("60 Island")
    pairings = wall.locator("#pairings").bounding_box()
    assert pairings["y"] + pairings["height"] <= banner(wall).bounding_box()["y"]

    button(desktop, "Take down").click()
    for page in (ann, bo, wall):
        expect(banner(page)).to_be_hidden()

    announce(desktop, "Ten minutes left")
    button(ann, "Hide").tap()
    ann.unroute("**/*")
    ann.reload()
    is_streaming(ann)
    expect(banner(ann)).to_be_hidden()
    expect(banner(bo)).to_be_visible()
    bo.clock.fast_forward("10:01")
    expect(banner(bo)).to_be_hidden()


def test_a_phone_rings_once_for_each_piece_of_news_and_for_nothing_else(desktop, phones):
    ann, bo = phones

    def has_rung(times):
        ann.wait_for_timeout(TOGETHER_MS)  # A second ring would have come, and the next one is apart.
        assert ann.evaluate("rings") == {"buzzes": times, "notes": times * NOTES_IN_A_CHIME}

    steps.change_settings(desktop, {"A player's report counts": "When a second player confirms it"})
    state = ann.locator("#alerts > summary")
    state.tap()
    ann.get_by_label("Vibrate").tap()
    ann.get_by_label("Chime").tap()
    expect(state).to_have_text("Alerts On")
    expect(steps.text(ann, "takes HTTPS")).to_be_visible()
    button(ann, "Try it").tap()
    has_rung(1)

    steps.pair_and_publish(desktop, "Pair round 1")
    expect(ann.locator("#report")).to_be_visible()
    has_rung(2)
    button(bo, "Call a judge").tap()
    expect(steps.text(ann, "A judge has been called.")).to_be_visible()
    has_rung(2)
    steps.report(bo, "I won 2-0")
    expect(button(ann, "Confirm this result")).to_be_visible()
    has_rung(3)
    announce(desktop, "Lunch is here")
    expect(banner(ann)).to_be_visible()
    has_rung(4)

    ann.reload()
    expect(state).to_have_text("Alerts Silent until you tap")
    ann.locator(".table-number").tap()
    expect(state).to_have_text("Alerts On")
    button(bo, "We no longer need one").tap()
    expect(button(ann, "Call a judge")).to_be_visible()
    has_rung(0)
    announce(desktop, "Lunch is gone")
    expect(banner(ann)).to_contain_text("Lunch is gone")
    has_rung(1)


def test_a_phone_rings_on_its_other_pages_and_its_latest_tab_chimes_unseen(desktop, phones):
    ann, _ = phones
    ann.locator("#alerts > summary").tap()
    ann.get_by_label("Vibrate").tap()
    ann.get_by_label("Chime").tap()
    ann.get_by_role("link", name="Pairings", exact=True).tap()
    asleep = steps.text(ann, "Alerts are silent until you tap")
    expect(asleep).to_be_visible()
    ann.wait_for_timeout(TOGETHER_MS)  # The guard against a second tap.
    asleep.tap()
    expect(asleep).to_be_hidden()
    is_streaming(ann)
    steps.pair_and_publish(desktop, "Pair round 1")
    news = ann.get_by_role("link", name="There is news for you")
    expect(news).to_be_visible()
    assert ann.evaluate("rings") == {"buzzes": 1, "notes": NOTES_IN_A_CHIME}

    ann.wait_for_timeout(TOGETHER_MS)
    news.tap()
    ann.wait_for_timeout(TOGETHER_MS)
    ann.locator(".table-number").tap()
    expect(ann.locator("#alerts > summary")).to_have_text("Alerts On")
    ann.evaluate(HIDE)
    announce(desktop, "Lunch is here")
    expect(banner(ann)).to_contain_text("Lunch is here")
    assert ann.evaluate("rings") == {"buzzes": 0, "notes": NOTES_IN_A_CHIME}

    newer = ann.context.new_page()
    newer.goto(ann.url)
    expect(ann.locator("#live")).not_to_have_attribute("data-chimes-unseen", "")
    announce(desktop, "Lunch is gone")
    expect(banner(newer)).to_contain_text("Lunch is gone")
    expect(banner(ann)).to_contain_text("Lunch is here")
