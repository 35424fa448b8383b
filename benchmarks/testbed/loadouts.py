"""The eight loadouts of Conan in Picts on which comparisons are timed."""

LOADOUTS = [
    "battle-axe",
    "battle-axe, chain-mail",
    "battle-axe, shield",
    "sword, shield",
    "sword, shield, leather-armor",
    "halberd, leather-armor",
    "conans-sword, buckler",
    "sword, bossonian-bow",
]
