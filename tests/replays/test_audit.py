import pickle

import tablelog
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.audit.audit import audit_of
from tablelog.service.files.reading import parse_record
from tests.games import sample_text

# Ada gives cards that she was not dealt, which only she can know.
SECRET_FAULT = """game: divinare
players: Ada, Ben, Cleo, Dev
round 1
Ada: dealt {hand}
Ada: give red red red
"""


def test_an_audit_survives_pickling_without_its_judgement():
    audit = tablelog.audit(tablelog.loads(sample_text("divinare")))
    pickled = pickle.dumps(audit)
    assert b"Judgement" not in pickled
    again = pickle.loads(pickled)
    assert (again, again.as_json(), repr(again)) == (audit, audit.as_json(), repr(audit))
    assert again.findings[0].rule == "divinare/space-taken"


def test_audits_are_equal_if_they_say_the_same():
    clean, again, disputed = (
        tablelog.audit(tablelog.loads(sample_text("divinare", kind)))
        for kind in ("clean", "clean", "disputed")
    )
    assert clean == again != disputed
    assert repr(clean) == repr(again) != repr(disputed)


def test_changing_an_audit_leaves_the_next_one_as_it_was():
    game = tablelog.loads(sample_text("divinare"))
    changed = tablelog.audit(game)
    for name in ("findings", "scores", "declared", "official", "places", "assumed", "unknowns"):
        getattr(changed, name).clear()
    assert tablelog.audit(game) == tablelog.audit(tablelog.loads(sample_text("divinare")))


def test_a_seats_audit_is_the_same_whatever_another_seat_holds():
    def audit(colour, viewer):
        record = parse_record(SECRET_FAULT.format(hand=" ".join([colour] * 6)))
        return audit_of(Judgement(record), viewer=viewer)

    assert audit("blue", viewer=0) != audit("green", viewer=0)
    assert repr(audit("blue", viewer=1)) == repr(audit("green", viewer=1))
    assert pickle.dumps(audit("blue", viewer=1)) == pickle.dumps(audit("green", viewer=1))
