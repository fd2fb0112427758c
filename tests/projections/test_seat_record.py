import pytest

from tablelog.domain.notation.writer import write_record
from tablelog.projections.seat_record import record_as_seen
from tablelog.service.files.reading import parse_record

OPENING = "game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n"
GIFT = "Ben: give red red blue blue\n"


@pytest.mark.parametrize(
    ("lines", "arrived"),
    [
        (GIFT, False),
        (GIFT + "Cleo: give ? ? ? ?\n", False),
        (GIFT + "Cleo: give ? ? ? ?\nAda: give ? ? ? ?\n", True),
        (GIFT + "Ada: play red 1\n", True),
        ("Ada: play red 1\n" + GIFT + "Ben: play red 2\n", False),
    ],
)
def test_a_gift_is_seen_by_its_receiver_once_it_arrives_and_by_no_third(lines, arrived):
    record = parse_record(OPENING + lines)
    seen = [GIFT in write_record(record_as_seen(record, seat)) for seat in range(3)]
    assert seen == [arrived, True, False]
