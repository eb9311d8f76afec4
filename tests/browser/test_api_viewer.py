"""The API's viewer, with no internet and under the site's own CSP."""

from playwright.sync_api import expect


def test_the_viewer_makes_a_call_and_asks_nothing_of_another_server(server, desktop):
    asked = []
    desktop.on("request", lambda request: asked.append(request.url))
    desktop.goto("/api/v1/")
    desktop.locator("[data-tag=catalog]").click()
    desktop.get_by_text("List games, scorings, tiebreakers, pairings, formats and presets").click()
    desktop.get_by_role("button", name="Try it out").click()
    desktop.get_by_role("button", name="Execute").click()
    expect(desktop.locator(".live-responses-table")).to_contain_text("default_scoring")
    desktop.locator("[data-tag=catalog]").click()
    desktop.locator("[data-tag=results]").click()
    desktop.get_by_text("Enter or correct a result").click()
    expect(desktop.locator(".body-param__example")).to_contain_text("first_side")
    desktop.get_by_role("button", name="Authorize", exact=True).click()
    expect(desktop.locator(".modal-ux")).to_contain_text("Authorization: Player KEY")
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []
