"""The rulebook's figures that both the engine and the tables of odds use."""

UNARMED_PENALTY = 2  # successes
AGGRESSIVE_RECOVERY = 2  # gems, while no hero is dead
CAUTIOUS_RECOVERY = 5
TWO_HANDED = 3  # the encumbrance from which a weapon takes both hands
HORROR_LIMIT = 2  # the exertion limit in the face of Horror
