import pytest

from tablelog.domain.tournament.labels import label_key, natural_order, table_title


@pytest.mark.parametrize(
    "spellings",
    [
        ("1", "01", "1.", "1.0", "#1", "Round 1", "Runde Nr. 1", "R1", "1. Runde", "1st round"),
        ("2027-01-12", "12.1.2027", "12.01.27", "2027/01/12"),
    ],
)
def test_spellings_of_one_label_have_one_key(spellings):
    assert len(set(map(label_key, spellings))) == 1


def test_other_labels_stay_apart():
    labels = ("1", "10", "1.1", "1.10", "1a", "final", "semi-final", "10:00", "14:00")
    assert len(set(map(label_key, labels))) == len(labels)


def test_rounds_are_in_the_order_that_people_expect():
    assert sorted([None, "final", "10", "Round 2"], key=natural_order) == [
        "Round 2",
        "10",
        "final",
        None,
    ]


def test_a_number_gets_its_noun_once():
    assert [table_title(each, None) for each in ("1", "1. Runde")] == ["round 1", "1. Runde"]
