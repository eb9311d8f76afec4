"""A store's accent colour, as the tokens of base.css.

Each token keeps the colour's hue, and is lightened or darkened until text meets WCAG AA against it.
"""

import colorsys
import re
from collections.abc import Iterable

from PIL import ImageColor

DEFAULT_ACCENT = "#3a44b5"

# The least and the most relative luminance that each token may have.
_LIGHT = {"accent": (0, 0.12), "accent-soft": (0.83, 0.9), "night": (0, 0.06), "paper-accent": (0, 0.12)}
_DARK = {"accent": (0.42, 1), "accent-soft": (0.02, 0.028), "night": (0.015, 0.035)}
_STEPS = 500


def is_accent(text: str) -> bool:
    return re.fullmatch("#[0-9a-f]{6}", text) is not None


def stylesheet(accent: str) -> str:
    light, dark = (
        " ".join(f"--{name}: {_within(accent, *limits)};" for name, limits in tokens.items())
        for tokens in (_LIGHT, _DARK)
    )
    return f":root {{ {light} }}\n@media screen and (prefers-color-scheme: dark) {{ :root {{ {dark} }} }}\n"


def _within(colour: str, least: float, most: float) -> str:
    """Return the nearest shade of the colour whose luminance is in this range."""
    channels = [level / 255 for level in ImageColor.getrgb(colour)]
    if least <= _luminance(channels) <= most:
        return colour
    hue, lightness, saturation = colorsys.rgb_to_hls(*channels)
    levels = sorted((step / _STEPS for step in range(_STEPS + 1)), key=lambda level: abs(level - lightness))
    shades = (colorsys.hls_to_rgb(hue, level, saturation) for level in levels)
    shade = next(shade for shade in shades if least <= _luminance(shade) <= most)
    return "#" + bytes(round(channel * 255) for channel in shade).hex()


def _luminance(channels: Iterable[float]) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
