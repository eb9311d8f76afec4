"""Turning an uploaded picture into a logo: a small PNG that holds nothing of the file but its pixels."""

import struct
from io import BytesIO

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from rulebook.messages import RuleError, gettext_noop

MAX_LOGO_MIB = 10
MAX_LOGO_BYTES = MAX_LOGO_MIB * 1024 * 1024
MAX_LOGO_MEGAPIXELS = 16
LOGO_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
LOGO_SIZE = (480, 240)

_DARK = "#1d2140"
_TOO_PALE_FOR_WHITE = 200  # A mean brightness, out of 255.


def as_logo(upload: bytes) -> bytes:
    """Return the picture upright, scaled down to `LOGO_SIZE`, and on a plain background."""
    if len(upload) > MAX_LOGO_BYTES:
        template = gettext_noop("That file is over %(limit)s MiB. Save the logo smaller, and try again.")
        raise RuleError("logo_too_large", template, limit=MAX_LOGO_MIB)
    try:
        picture = _decoded(upload)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise _too_many_pixels() from error
    except UnidentifiedImageError as error:
        template = gettext_noop("That is not a PNG, JPEG, WebP, GIF or BMP picture. Save the logo as a PNG.")
        raise RuleError("not_a_picture", template) from error
    except (OSError, ValueError, SyntaxError, EOFError, struct.error) as error:
        template = gettext_noop("That picture is damaged or cut short. Save it again, and upload that.")
        raise RuleError("damaged_picture", template) from error
    logo = Image.new("RGB", picture.size, _background(picture))
    logo.paste(picture, mask=picture)
    png = BytesIO()
    logo.quantize().save(png, "PNG", optimize=True)
    return png.getvalue()


def _decoded(upload: bytes) -> Image.Image:
    with Image.open(BytesIO(upload), formats=LOGO_FORMATS) as opened:  # This reads only the header.
        if opened.width * opened.height > MAX_LOGO_MEGAPIXELS * 1_000_000:
            raise _too_many_pixels()
        picture = ImageOps.exif_transpose(opened)
    if picture.mode == "I;16":  # Converting would clip it, not scale it.
        picture = picture.point(lambda level: level / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail(LOGO_SIZE)
    return picture


def _background(picture: Image.Image) -> str:
    """Return a colour that a transparent logo shows on, since it goes on dark screens and on white paper."""
    brightness = ImageStat.Stat(picture.convert("L"), picture.getchannel("A"))
    if not brightness.count[0]:
        raise RuleError("blank_picture", gettext_noop("That picture is wholly transparent. Choose another."))
    return _DARK if brightness.mean[0] > _TOO_PALE_FOR_WHITE else "white"


def _too_many_pixels() -> RuleError:
    template = gettext_noop("That picture has over %(limit)s million pixels. Scale it down, and try again.")
    return RuleError("logo_too_large", template, limit=MAX_LOGO_MEGAPIXELS)
