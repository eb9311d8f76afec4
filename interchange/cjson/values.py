BYE_POINTS = 6
RANKS = ("casual", "store", "cache", "regionals", "nationals", "worlds")
# What Golden has for a player who entered no identity.
NO_IDENTITY = {"corp": "The Shadow: Pulling the Strings", "runner": "The Masque: Cyber General"}
NO_FACTION = "Neutral"
