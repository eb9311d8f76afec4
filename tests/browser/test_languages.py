from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading


def test_a_spanish_phone_gets_its_seat_in_spanish_while_staff_work_in_english(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Viernes", "commander")
    steps.paste_names(desktop, ["Ann", "Bo", "Cy"])
    phone = new_phone(locale="es-MX")
    phone.goto(steps.join_link(desktop))
    phone.get_by_label("Tu nombre").fill("Íñigo")
    button(phone, "Inscribirme").tap()
    expect(heading(phone, "Ya estás dentro")).to_be_visible()

    steps.pair_and_publish(desktop, "Pair round 1")
    assert steps.table_of(phone, "Ronda 1") == 1
    expect(phone.locator(".place")).to_contain_text("Asiento")
    expect(button(phone, "Llamar a un juez")).to_be_visible()
    assert steps.fits_the_screen(phone)

    address = phone.url
    button(phone, "English").tap()
    assert steps.table_of(phone, "Round 1") == 1
    assert phone.url == address
