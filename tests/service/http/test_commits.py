from concurrent.futures import Future
from contextlib import closing

from eventsourcing.persistence import IntegrityError

from tablelog.domain.changes import facts_of
from tablelog.replays.headers import new_header
from tablelog.service.hosting import hosted_game
from tablelog.service.http.live.commits import Commits
from tablelog.service.store.store import Store


def test_a_conflict_fails_only_its_own_part_of_a_shared_commit(tmp_path):
    headers = (new_header("spyrium", ["Ada", "Ben"], fields={"id": name}) for name in "abc")
    taken, waiting, last = (facts_of(None, hosted_game(header)) for header in headers)
    with closing(Store(str(tmp_path / "games.sqlite"))) as store:
        store.append(taken)
        commits, lost, won = Commits(store), Future(), Future()
        commits._waiting += [(taken, lost), (waiting, won)]  # as if they came during a commit
        commits.append(last)
        assert (type(lost.exception()), won.exception()) == (IntegrityError, None)
        assert [store.load(name).id for name in "abc"] == ["a", "b", "c"]
