"""The market's nine slots and the twelve gaps between them, each known by its index."""

SLOTS = tuple(column + row for row in "123" for column in "abc")
WIDTH = 3

_NEIGHBOURS = [(slot, slot + 1) for slot in range(len(SLOTS)) if slot % WIDTH < WIDTH - 1] + [
    (slot, slot + WIDTH) for slot in range(len(SLOTS) - WIDTH)
]

SLOTS_OF_GAP = tuple(sorted(_NEIGHBOURS, key=lambda pair: (SLOTS[pair[0]], SLOTS[pair[1]])))
GAPS = tuple(f"{SLOTS[first]}-{SLOTS[second]}" for first, second in SLOTS_OF_GAP)
GAPS_OF_SLOT = tuple(
    tuple(gap for gap, slots in enumerate(SLOTS_OF_GAP) if slot in slots)
    for slot in range(len(SLOTS))
)
