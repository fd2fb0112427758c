"""The stored shape of every event is pinned in shapes.json, since stores outlive the code.

After adding an event, or a field with a default: python -m tests.service.store.test_shapes
"""

from dataclasses import dataclass, is_dataclass
from enum import Enum
from inspect import Parameter
from pathlib import Path
from types import UnionType
from typing import Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import orjson
import pytest

from tablelog.domain.aggregate.stored_header import StoredHeader
from tablelog.domain.aggregate.stream import LineAdded
from tablelog.domain.aggregate.tournament import TournamentAggregate
from tablelog.domain.events.lines import LINES, Event, PlayerStep, Round
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import RULINGS
from tablelog.domain.record.record import Header
from tablelog.domain.registry import GAMES
from tablelog.service.store.json_values import LOAD_ERRORS, defaults_of, dumps, fields_of, load
from tablelog.service.store.topics import DECISION_CLASSES, EVENT_CLASSES, event_class, line_class

PINNED = Path(__file__).with_name("shapes.json")
KINDS = [*LINES, *RULINGS, *(kind for rules in GAMES.values() for kind in rules.events)]


def leaves(path, hint):
    """Each type that may stand at each place. No name of a class is among them."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        for each in arguments:
            yield from leaves(path, each)
    elif origin is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
        yield from (f"{path}: {value!r}" for value in arguments or [each.value for each in hint])
    elif origin:
        for index, each in enumerate(arguments):
            if each is not ...:
                yield from leaves(f"{path}[{index}]", each)
    elif hint is Header:
        yield from shape(path, StoredHeader)
    elif isinstance(hint, type) and issubclass(hint, Event):
        yield f"{path}: a line"
    elif is_dataclass(hint) or hasattr(hint, "_fields"):
        yield from shape(path, hint)
    else:
        yield f"{path}: {hint.__name__}"


def shape(path, kind, **hints):
    hints = get_type_hints(kind) | hints
    for name, default in defaults_of(kind).items():
        if name not in ("originator_id", "originator_version"):
            given = "required" if default is Parameter.empty else f"= {dumps(default).decode()}"
            yield f"{path}.{name} {given}"
            yield from leaves(f"{path}.{name}", hints[name])


def shapes():
    kinds = {"any line": LineAdded, **EVENT_CLASSES, **{kind.TOPIC: kind for kind in KINDS}}
    found = {topic: list(shape("", kind)) for topic, kind in kinds.items()}
    for topic, kind in DECISION_CLASSES.items():
        found[topic] = list(shape("", TournamentAggregate.Decided, decision=kind))
    return found


def breaking_changes():
    now = shapes()
    for topic, pinned in orjson.loads(PINNED.read_bytes()).items():
        found = now.get(topic)
        if found is None:
            yield f"{topic} is gone"
            continue
        yield from (f"{topic} has lost {fact}" for fact in pinned if fact not in found)
        known = {"", *(fact.split()[0] for fact in pinned)}
        for path in (fact.split()[0] for fact in found if fact.endswith(" required")):
            if path not in known and path.rpartition(".")[0].partition("[")[0] in known:
                yield f"{topic} has a new field {path} with no default"


def test_no_change_breaks_the_events_that_are_stored():
    assert list(breaking_changes()) == [], "keep the shape, or raise class_version and upcast"


def test_every_event_and_field_is_pinned():
    assert shapes() == orjson.loads(PINNED.read_bytes()), __doc__


def test_each_kind_of_line_has_a_topic_of_its_own_under_which_it_is_found():
    topics = [*(kind.TOPIC for kind in KINDS), *EVENT_CLASSES, *DECISION_CLASSES]
    assert len(set(topics)) == len(topics)
    for kind in KINDS:
        assert (event_class(kind.TOPIC), line_class(kind.TOPIC)) == (LineAdded, kind)


class Colour(Enum):
    RED = "red"


class Stake(NamedTuple):
    colour: Colour
    amount: int | None = None


@dataclass(frozen=True)
class Wager(PlayerStep):
    TOPIC = "test.wager-made"
    stakes: tuple[Stake, ...]
    on: Ref | int | None = None
    instead: Event | None = None
    side: Literal["for", "against"] = "for"


@pytest.mark.parametrize("on", [None, 3, Ref(2, 14)])
def test_a_new_kind_of_line_needs_no_code_to_be_stored(on):
    wager = Wager(1, (Stake(Colour.RED), Stake(Colour.RED, 0)), on, Round(2), "against")
    assert load(Wager, orjson.loads(dumps(fields_of(wager)))) == wager


def test_a_missing_field_takes_its_default_or_is_refused_by_name():
    assert load(Wager, {"seat": 1, "stakes": []}) == Wager(1, ())
    with pytest.raises(KeyError, match="stakes"):
        load(Wager, {"seat": 1})


@pytest.mark.parametrize(
    "misfit",
    [
        {"seat": "1"},
        {"seat": True},
        {"seat": 1.0},
        {"seat": None},
        {"stakes": ""},
        {"stakes": {}},
        {"stakes": [["red", 1]]},
        {"stakes": [{"colour": "green"}]},
        {"stakes": [{"colour": "red", "odds": 2}]},
        {"on": "3"},
        {"instead": {"_type_": "os:system"}},
        {"instead": {"number": 2}},
        {"side": "neither"},
    ],
    ids=str,
)
def test_a_value_of_the_wrong_type_is_refused_and_not_converted(misfit):
    with pytest.raises(LOAD_ERRORS):
        load(Wager, {"seat": 1, "stakes": []} | misfit)


if __name__ == "__main__":
    if broken := list(breaking_changes()):
        raise SystemExit("\n".join(broken))
    lines = (orjson.dumps({topic: facts})[1:-1] for topic, facts in sorted(shapes().items()))
    PINNED.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
