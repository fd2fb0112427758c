from concurrent.futures import Future
from contextlib import closing

from eventsourcing.persistence import IntegrityError

from tablelog.service.application import GameStore
from tablelog.service.headers import new_header
from tablelog.service.http.live.commits import Commits, _Waiting
from tablelog.service.new_games import hosted_game


def test_a_conflict_fails_only_its_own_part_of_a_shared_commit(tmp_path):
    headers = (new_header("spyrium", ["Ada", "Ben"], fields={"id": name}) for name in "abc")
    taken, waiting, last = (hosted_game(header).collect_events() for header in headers)
    with closing(GameStore(str(tmp_path / "games.sqlite"))) as store:
        store.save(*taken)
        commits, lost, won = Commits(store), Future(), Future()
        # As if they came during a commit.
        commits._waiting += [_Waiting(taken, None, lost), _Waiting(waiting, None, won)]
        commits.save(last).result()
        assert (type(lost.exception()), won.exception()) == (IntegrityError, None)
        assert [store.load(name).game_id for name in "abc"] == ["a", "b", "c"]
