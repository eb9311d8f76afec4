import re
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image, ImageFile

from rulebook.messages import RuleError
from tests.tournaments.room import form_data, text_of
from tests.tournaments.stores.pictures import picture, saved
from tournaments.stores.accents import stylesheet
from tournaments.stores.commands.settings import describe_store, remove_logo, set_logo
from tournaments.stores.logos import LOGO_FORMATS, MAX_LOGO_BYTES, as_logo


def logo_of(upload):
    return Image.open(BytesIO(as_logo(upload)), formats=["PNG"])


def refusal_of(upload):
    with pytest.raises(RuleError) as refusal:
        as_logo(upload)
    return refusal.value.code


@pytest.mark.parametrize("format_", LOGO_FORMATS)
def test_each_format_becomes_a_small_png(format_):
    logo = logo_of(picture(format_, (1000, 250)))
    assert logo.size == (480, 120)
    assert logo.convert("RGB").getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=3)


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Ann Photographer"})
    logo = logo_of(picture("JPEG", exif=exif, comment="At home", icc_profile=b"profile"))
    logo.load()
    assert (logo.size, logo.info) == ((30, 60), {})


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    assert logo_of(picture(mode="I;16", colour=100 * 256)).convert("L").getpixel((0, 0)) == 100


@pytest.mark.parametrize(("ink", "behind"), [("black", (255, 255, 255)), ("white", (0x1D, 0x21, 0x40))])
def test_a_transparent_logo_gets_a_background_that_it_shows_on(ink, behind):
    image = Image.new("RGBA", (20, 20))
    image.paste(ink, (5, 5, 15, 15))
    assert logo_of(saved(image)).convert("RGB").getpixel((0, 0)) == behind


def test_what_is_no_usable_picture_is_refused():
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    assert {refusal_of(upload) for upload in (b"", svg, picture("TIFF"), picture("EPS"))} == {"not_a_picture"}
    assert refusal_of(picture(mode="RGBA", colour=0)) == "blank_picture"


@pytest.mark.parametrize("format_", LOGO_FORMATS)
def test_a_picture_that_is_cut_short_is_refused(format_):
    whole = saved(Image.radial_gradient("L"), format_)
    assert refusal_of(whole[: len(whole) // 2]) == "damaged_picture"


def test_a_huge_picture_is_refused_before_it_is_decoded(monkeypatch):
    uploads = [picture(size=(4001, 4000), mode="1"), picture() + bytes(MAX_LOGO_BYTES)]
    gif = picture("GIF")
    uploads.append(gif[:6] + b"\xff" * 4 + gif[10:])  # Its header says 65,535 pixels each way.
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("It was decoded."))
    assert set(map(refusal_of, uploads)) == {"logo_too_large"}


def test_the_logo_is_served_for_long_and_goes_when_removed(owner, shop, client):
    url = set_logo(owner, shop, picture()).logo_url
    response = client.get(url)
    assert (response.content, response["Content-Type"]) == (as_logo(picture()), "image/png")
    assert "max-age=31536000" in response["Cache-Control"]
    assert set_logo(owner, shop, picture(colour="blue")).logo_url != url
    remove_logo(owner, shop)
    assert client.get(url).status_code == 404


def test_a_refused_upload_says_why_and_keeps_the_old_logo(owner, shop, desk):
    kept = set_logo(owner, shop, picture()).logo_digest
    response = desk.post(
        reverse("store:set-logo", args=[shop.pk]), {"file": SimpleUploadedFile("a.png", b"no")}
    )
    shop.refresh_from_db()
    assert (response.status_code, shop.logo_digest) == (400, kept)
    assert "Save the logo as a PNG." in text_of(response)


def themes(css):
    """The light tokens and the dark ones."""
    light, _, dark = css.partition("prefers-color-scheme: dark")
    found = [dict(re.findall(r"--([\w-]+): (#\w+)", part.partition("}")[0])) for part in (light, dark)]
    return found[0], found[0] | found[1]


def contrast(*colours):
    def luminance(colour):
        levels = [level / 255 for level in Image.new("RGB", (1, 1), colour).getpixel((0, 0))]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels]
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    low, high = sorted(map(luminance, colours))
    return (high + 0.05) / (low + 0.05)


def test_every_accent_keeps_text_readable_in_light_and_dark():
    behind = ["page", "surface", "sunken", "accent-soft", "good-soft", "warn-soft", "bad-soft", "on-accent"]
    pairs = [
        *product(["accent"], behind),
        *product(["ink", "muted", "good", "warn", "bad"], ["accent-soft"]),
        *product(["on-night", "masthead-muted", "gold"], ["night"]),
        ("paper-accent", "paper"),
    ]
    base = themes(Path("static/css/base.css").read_text())
    for channels in product(("00", "33", "80", "cc", "ff"), repeat=3):
        for usual, own in zip(base, themes(stylesheet("#" + "".join(channels))), strict=True):
            tokens = usual | own | {"masthead-muted": "#c3c7e8", "paper": "#fff"}
            assert [pair for pair in pairs if contrast(*map(tokens.get, pair)) < 4.5] == [], channels


@pytest.mark.parametrize("accent", ["red", "#12345", "#12}a{", "#12345\n"])
def test_an_accent_must_be_a_plain_colour(owner, shop, client, accent):
    assert client.get(f"/brand/{accent.removeprefix('#')}.css").status_code == 404
    with pytest.raises(RuleError):
        describe_store(owner, shop, accent=accent)


def test_phones_screen_and_paper_take_the_look_of_a_store_that_is_not_public(duels, desk, client):
    shop, phone = duels.tournament.store, duels.phone("A")

    def queries_of_phone():
        phone.get(duels.public_url("me"))
        with CaptureQueriesContext(connection) as queries:
            phone.get(duels.public_url("me"))
        return [query["sql"] for query in queries]

    queries_of_phone()
    describe_store(duels.owner, shop, accent="#AA2200")
    shop = set_logo(duels.owner, shop, picture())
    assert not [sql for sql in queries_of_phone() if 'FROM "tournaments_store"' in sql]
    pages = [
        phone.get(duels.public_url("me")),
        client.get(duels.tournament.join_url),
        desk.get(duels.staff_url("projector")),
        desk.get(duels.staff_url("sheet", "slips")),
        desk.get(reverse("store:counter-sheet", args=[shop.pk])),
    ]
    for page in pages:
        assert shop.logo_url in page.text
        assert "/brand/aa2200.css" in page.text
        assert shop.slug not in page.text
    assert "--accent: #aa2200" in client.get(shop.accent_url).text


def test_the_settings_page_saves_only_what_changed(owner, shop, desk):
    url = reverse("store:settings", args=[shop.pk])
    old_tab = form_data(desk.get(url).context["form"])
    describe_store(owner, shop, name="Dragon's Den")
    desk.post(url, old_tab | {"public": "on", "currency": "€"})
    shop.refresh_from_db()
    assert (shop.name, shop.public, shop.currency, shop.accent) == ("Dragon's Den", True, "€", "")
    assert "Turned the public page on." in text_of(desk.get(reverse("store:history", args=[shop.pk])))
    describe_store(owner, shop, accent="#aa2200")
    desk.post(url, form_data(desk.get(url).context["form"]) | {"no_accent": "on"})
    shop.refresh_from_db()
    assert shop.accent == ""


def test_a_form_encoded_patch_leaves_alone_the_switches_that_it_does_not_name(owner, shop, api):
    describe_store(owner, shop, name="Lair", public=True)
    answer = api.patch(f"/api/v1/stores/{shop.pk}/", {"name": "Den"}, format="multipart").json()
    assert (answer["name"], answer["public"]) == ("Den", True)
