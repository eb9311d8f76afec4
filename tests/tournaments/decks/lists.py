"""Lists to hand in."""

GOOD_MODERN = "4 Lightning Bolt\n56 Mountain\n\nSideboard\n15 Island"
SHORT_MODERN = "5 Lightning Bolt\n52 Mountain\n\nSideboard\n17 Island"


def led_by(commander):
    return f"Commander\n1 {commander}\n\nDeck\n99 Island"
