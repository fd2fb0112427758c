"""Plays a game on the referee and on the engine at once, and holds them equal at every step."""

from collections import Counter, defaultdict
from itertools import product
from random import Random

from tablelog.domain.engine.bots import RandomBot
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import NOBODY
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.setup import Setup
from tests.domain.engine.changed_editions import changed_edition
from tests.domain.engine.pictures import PICTURES
from tests.games import NAMES

POLICIES = ("random", "leaning", "greedy")
_ZEAL = {"PlaceWorker": 200, "Use": 4, "Cash": 0.05, "Pass": 0.01}  # of "leaning"; otherwise 1


def shipped_setups(game):
    """Every edition, table size and reading of the unclear rules."""
    rules = GAMES[game]
    options = rules.components.OPTIONS
    for name, seats in product(rules.components.EDITIONS, range(2, len(NAMES) + 1)):
        for readings in product(*options.values()):
            stated = dict(zip(options, readings, strict=True))
            setup = Setup(rules, rules.shipped(name), NAMES[:seats], stated)
            if not setup.unplayable:
                yield setup


def changed_setup(game, seed):
    luck = Random(seed)
    setup = Setup(GAMES[game], changed_edition(game, luck), NAMES[: luck.randint(2, 5)], {})
    setup.starter = luck.randrange(len(setup.players))
    return setup


class SideBySide:
    """`policy` is a bot, or "leaning": random, but with a liking for some forms of step."""

    def __init__(self, table, policy, seed, script=None):
        self.table, self.setup, self.rules = table, table.conditions, table.conditions.rules
        self.bridge = self.rules.bridge
        self.picture = PICTURES[self.rules.name]
        self.dice, self.luck = Dice(seed), Random(seed)
        self.state = self.bridge.worlds(table, script or {}).draw(self.dice)
        self.spare = self.state.copy()
        self.bot = self._bot(policy)
        self.likings = defaultdict(lambda: 8 ** self.luck.random())
        self.dealt = {}  # by round: its chance steps
        self.steps = 0

    def _bot(self, policy):
        if policy == "leaning":
            return None
        if policy == "random":
            return RandomBot()
        return getattr(self.rules.bots, policy)(self.setup)

    def finish(self):
        self._compare()
        while not self.state.is_finished():
            self.deal()
            while not self.state.over:
                if not self.move():
                    return self
        assert self.table.over and self.table.round == self.table.last_round
        return self

    def deal(self):
        table = self.table
        self.state.deal(self.dice)
        if table.over:
            self.rules.effects.open_round(table, table.round + 1, None)
        self.dealt[table.round] = list(self.bridge.dealt(table, self.state))
        for step in self.dealt[table.round]:
            self._take(step)
        assert self.rules.chance.draw(table, self.luck) is None
        self._compare()

    def move(self):
        """False if both agree that there is none, as where a board has too few spaces."""
        by_step = self._legal_moves()
        if not by_step:
            return False
        if self.bot:
            move = self.bot.choose(self.state, self.state.decider(), self.dice)
            [step] = [step for step, legal in by_step.items() if legal == move]
        else:
            step = self._leaning(list(by_step))
        self._take(step)
        self.state.play(by_step[step])
        self._compare()
        return True

    def _legal_moves(self):
        """Of all seats, since several may choose at once."""
        moves, pairs = Moves(), []
        for seat in range(self.state.seats):
            self.state.list_moves(seat, moves)
            pairs += [(self.bridge.step_of(self.state, move), move) for move in moves.as_list()]
        legal = self.rules.moves.legal(self.table, True)
        _assert_same(Counter(step for step, _ in pairs), Counter(legal))
        return dict(pairs)

    def _leaning(self, steps):
        """Random play seldom builds, and so would leave most powers unused."""
        forms = list(map(_form, steps))
        counts = Counter(forms)
        weights = [
            _ZEAL.get(form[0].__name__, 1) * self.likings[form] / counts[form] for form in forms
        ]
        return self.luck.choices(steps, weights)[0]

    def _take(self, step):
        assert not self.rules.effects.take(self.table, step, True, None), step
        self.steps += 1

    def _compare(self):
        state, table = self.state, self.table
        converted = self.bridge.worlds(table, {}).draw(self.dice)
        _assert_same(self.picture(state), self.picture(converted))
        # Play goes on in a copy, over a state that was left some steps ago.
        self.spare.copy_from(state)
        self.state, self.spare = self.spare, state
        decider = self.bridge.decider(table)
        if self.rules.chance.draw(table, self.luck) is None:
            assert state.decider() == (NOBODY if decider is None else decider)
        scores = [state.score(seat) for seat in range(state.seats)]
        assert scores == list(self.rules.scoring.totals(table, state.is_finished()))


def _form(step):
    """Its kind, and the parts that it has."""
    said = [name for name, value in vars(step).items() if value is not False and value is not None]
    return type(step), tuple(said)


def _assert_same(engine, referee):
    assert engine == referee, {
        key: {"engine": engine.get(key), "referee": referee.get(key)}
        for key in engine | referee
        if engine.get(key) != referee.get(key)
    }


def play_both(setup, policy, seed):
    return SideBySide(setup.rules.start(setup), policy, seed).finish()
