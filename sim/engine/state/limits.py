"""The sizes of the engine's records. Loading refuses a scenario that passes one."""

from sim.dice.pot import HIGHEST_FACE, SIDES
from sim.jit.bits import WIDTH

MAX_AREAS = WIDTH
MAX_PIECES = WIDTH  # models and things together
MAX_HEROES = 12
MAX_UNITS = 32  # hero sheets and unit tiles together
MAX_TILES = 24
MAX_BORDERS = 2048  # each direction counts
MAX_LINE = 15  # areas that a throw crosses

MAX_GEMS = 40  # of a hero, or of the Overlord; also the most that a price, a limit or a movement can be
MAX_LIFE = 99
MAX_ROUNDS = 40  # a game with no round limit stops here, unfinished
FACES = SIDES
MAX_FACE = HIGHEST_FACE
MAX_CARD_DICE = 8  # in a pot printed on a card or tile, or written in a rule
MAX_DICE = 64  # in one roll

MAX_ABILITIES = WIDTH
MAX_RULES = WIDTH
MAX_MODIFIERS = WIDTH
MAX_VICTORIES = 16
MAX_ENDINGS = 64
MAX_STEPS = 2048
MAX_INSTRUCTIONS = 8192
MAX_OPERANDS = 24  # depth of an expression's stacks
MAX_SLOTS = 12
MAX_COUNTERS = 32
MAX_TOKENS = 4  # counters on one piece
MAX_TAGS = 32
MAX_TRACKS = 64  # of `Game.tracks`
MAX_ON_TRACK = 9_999  # either way
MAX_DEALS = 8  # sets of face-down values
MAX_COUNT = 1_000_000  # counters and arithmetic stop at plus or minus this

MAX_FRAMES = 64  # pending work
MAX_WORK = 20_000  # steps after one action; past it a rule is taken to loop
MAX_ACTIONS_IN_TURN = 2_000  # past it a policy is taken to stall
MAX_OPTIONS = 16_384  # legal actions at one decision
MAX_EVENTS = 16_384
