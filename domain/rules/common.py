"""The rules that hold for every game, and the sentences that explain their faults."""

from tablelog.domain.messages import Message, template
from tablelog.domain.rules.faults import Rule

_FORMAT = Message("the record format")

RULES = {
    "record/round": Rule(
        Message(
            "Rounds come in order and are played to their end, and every step lies inside one."
        ),
        Message(
            "The named round, once the open one is scored as it lies. A round past the last and a "
            "stray step are ignored."
        ),
        _FORMAT,
    ),
    "record/score": Rule(
        Message(
            "A total on the sheet, or a round's own points, equals what is recomputed from the "
            "steps, or lies within the bounds that they leave."
        ),
        Message(
            "The recomputed total. Where there is none, the player has no total until a ruling "
            "gives one."
        ),
        _FORMAT,
    ),
    "record/place": Rule(
        Message(
            "A place line puts nobody level with or behind a player who has a lower total. "
            "Without totals, it names every player."
        ),
        Message("The places that the totals give. The line breaks no tie."),
        _FORMAT,
    ),
    "record/position": Rule(
        Message("A line that says what lay on the table agrees with the replayed position."),
        Message("The replayed position."),
        _FORMAT,
    ),
    "record/seed": Rule(
        Message(
            "In a hosted game, the revealed seed matches its commitment and gives every chance "
            "line."
        ),
        Message("The cards as recorded."),
        _FORMAT,
    ),
}

# `{line}` is "The score line" or "The result line".
FAULTS = {
    "part-played": template(
        "Round {named} begins while round {open} is only part played. Round {open} should have "
        "been played to its end, and is scored as it lies."
    ),
    "sequence": template(
        "Round {named} follows round {open}. The next round should be round {due}."
    ),
    "left-out": template(
        "Round {named} follows round {open}, so either a round is left out or this one is "
        "misnumbered. What lies between is taken as unknown."
    ),
    "past-last": template("There is no round {named}: the game ends with round {last}."),
    "after-close": template(
        "A ruling closed the game above this line, so nothing more can be played."
    ),
    "stray": template("This step comes after round {open} is over. Only a new round may follow."),
    "stray-at-end": template("This step comes after the game is over. Nothing more can be played."),
    "score": template("{line} gives {player} {stated}, but the steps give {computed}."),
    "score-trusted": template(
        "{line} gives {player} {stated}, but what else is written adds up to {computed}."
    ),
    "score-mid-round": template(
        "{line} gives {player} {stated}, but the steps give {computed}. "
        "Round {open} is not over at this point; a step may be missing."
    ),
    "score-below-result": template(
        "This score line is left out, because it may belong to round {open} or "
        "to round {last}. Move it above the result, into its own round."
    ),
    "score-bound": template("{line} gives {player} {stated}, but it has to be {bound}."),
    "score-bound-parts": template(
        "{line} gives {player} {stated}, but it has to be {bound}: {parts}."
    ),
    "score-any-marks": template(
        "{line} gives {player} {stated}, but the steps give {computed}. "
        "However the estimates are corrected, it has to be {bound}."
    ),
    "earned": template(
        "The sheet gives {player} {stated} for round {open}, but the round gives {computed}."
    ),
    "earned-trusted": template(
        "The sheet gives {player} {stated} for round {open}, but it adds up to {computed}."
    ),
    "earned-mid-round": template(
        "The sheet gives {player} {stated} for round {open}, but the steps give {computed}. "
        "The round is not over at this point; a step may be missing."
    ),
    "earned-bound": template(
        "The sheet gives {player} {stated} for round {open}, but it has to be {bound}."
    ),
    "earned-any-marks": template(
        "The sheet gives {player} {stated} for round {open}, but the round gives {computed}. "
        "However the estimates are corrected, it has to be {bound}."
    ),
    "earned-in-no-round": template(
        "These points are left out, because they stand in no round. Move them into their own."
    ),
    "place-order": template(
        "The places contradict the totals: {one} has {more} and is placed behind {other}, who has "
        "{less}. A place can only break a tie."
    ),
    "place-shared": template(
        "The places contradict the totals: {one} has {more} and shares a place with {other}, who "
        "has {less}. A place can only break a tie."
    ),
    "place-number": template(
        "The places contradict the totals: {one} is placed {place:ordinal}, but a total of {total} "
        "comes {due:ordinal} at this table. A place can only break a tie."
    ),
    "place-unclear": template(
        "The places do not tell which of {unnamed:and} is {free:ordinal}. Give each a place."
    ),
    "place-lacking": template(
        "Without totals every player needs a place, and there is none for {unnamed:and}."
    ),
    "turn-seen": template("The turn line names {named}, but the steps give the turn to {due:or}."),
    "commitment": template("The revealed seed is not the one that the host committed to."),
    "draw": template("The revealed seed gives `{drawn}` here, which is not what was recorded."),
}
