"""What holds for every page: accessible, usable from the keyboard, and no wider than a phone."""

from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser import gallery
from tests.browser.conftest import DESKTOP, PHONE, launched_chromium
from tests.browser.gallery_site import served
from tests.tournaments.scene import undone
from tournaments.models import Account

CHECKS = Path(__file__).with_name("page_checks.js")


@pytest.fixture(scope="module")
def pages(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        return gallery.render(Account.objects.create(username="owner"))


def faults_of(pages, check, **options):
    """Runs `check` on every page, with its panels open, in a browser with these options."""
    faults = []
    with served(pages) as site, launched_chromium() as chromium:
        page = chromium.new_page(**options)
        page.add_init_script(path=CHECKS)
        page.add_init_script(AXE_SCRIPT)
        for name in pages:
            page.goto(site + name)
            page.evaluate("checks.unfold()")
            faults += [f"{name}: {fault}" for fault in check(page)]
    return "\n".join(faults)


@pytest.mark.django_db
def test_on_a_phone_no_page_has_a_serious_axe_finding_or_scrolls_sideways(pages):
    def check(page):
        return page.evaluate("checks.sidewaysScrolling", PHONE["viewport"]["width"]) + page.evaluate(
            "checks.seriousFindings", {}
        )

    faults = faults_of(pages, check, **PHONE)
    assert not faults, faults


@pytest.mark.django_db
def test_on_a_dark_desktop_every_page_has_contrast_and_every_control_shows_the_focus(pages):
    def check(page):
        contrast = {"runOnly": ["color-contrast", "link-in-text-block"]}
        return page.evaluate("checks.seriousFindings", contrast) + page.evaluate("checks.keyboardFaults")

    faults = faults_of(pages, check, color_scheme="dark", **DESKTOP)
    assert not faults, faults
