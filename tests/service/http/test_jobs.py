"""The workers and their lanes, with tasks that do nothing but wait."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
from starlette.requests import ClientDisconnect

from tablelog.domain.errors import IllegalMoveError, TablelogError
from tablelog.domain.messages import Message
from tablelog.service.http import limits
from tablelog.service.http.work.jobs import Jobs
from tablelog.service.http.work.pool import Pool, WorkerBugError
from tests.service.http.serving import PATIENCE, has_ended


def sign_and_wait(folder):
    (folder / str(os.getpid())).touch()
    time.sleep(10 * PATIENCE)


def refuse():
    raise IllegalMoveError(Message("Not {what}.", what="that"), "a/rule", ["Ada: pass"])


class Client:
    def __init__(self, jobs, task, is_long=True):
        self._left = asyncio.Event()
        self.answer = asyncio.create_task(jobs.result(self._receive, task, is_long=is_long))

    async def _receive(self):
        await self._left.wait()
        return {"type": "http.disconnect"}

    async def leave(self):
        self._left.set()
        with pytest.raises(ClientDisconnect):
            await self.answer


async def until(condition):
    while not (found := condition()):
        await asyncio.sleep(0.02)
    return found


@pytest.fixture
def play():
    """Two long jobs run at once, and one may wait."""

    async def run(story):
        jobs = Jobs(limits.Room(long=2, short=4, waiting=1))
        async with jobs.running(), asyncio.timeout(PATIENCE):
            await story(jobs)

    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop in this one.
        yield lambda story: thread.submit(asyncio.run, run(story)).result()


@pytest.fixture
def signed(tmp_path):
    """A task that waits, and a function that gives the processes which have begun it."""
    folder = tmp_path / "signed"
    folder.mkdir()
    return partial(sign_and_wait, folder), lambda: [int(path.name) for path in folder.iterdir()]


def test_one_worker_of_the_lowest_priority_does_one_task_after_another(play):
    async def story(jobs):
        first, second = [await Client(jobs, os.getpid).answer for _ in range(2)]
        assert first == second != os.getpid()
        if hasattr(os, "SCHED_IDLE"):
            assert os.sched_getscheduler(first) == os.SCHED_IDLE != os.sched_getscheduler(0)
            for_an_official = await Client(jobs, os.getpid, is_long=False).answer
            assert os.sched_getscheduler(for_an_official) != os.SCHED_IDLE

    play(story)


def test_a_task_does_not_wait_for_a_longer_one_which_stops_when_its_client_leaves(play, signed):
    wait, workers = signed

    async def story(jobs):
        client = Client(jobs, wait)
        (worker,) = await until(workers)
        assert await Client(jobs, os.getpid).answer != worker
        await client.leave()
        await until(lambda: has_ended(worker))

    play(story)


def test_a_full_lane_refuses_but_leaves_the_other_open_and_drops_whoever_has_left(play, signed):
    wait, workers = signed

    async def story(jobs):
        *running, queued = (Client(jobs, wait) for _ in range(3))
        await until(lambda: len(workers()) == 2)
        with pytest.raises(TablelogError, match="too much to work out") as refused:
            await Client(jobs, wait).answer
        assert refused.value.code == "too-many"
        assert await Client(jobs, os.getpid, is_long=False).answer
        for client in (queued, *running):
            await client.leave()
        assert await Client(jobs, os.getpid).answer
        assert len(workers()) == 2

    play(story)


def test_a_refusal_comes_back_whole_and_a_bug_without_its_message(play):
    async def story(jobs):
        with pytest.raises(IllegalMoveError) as refused:
            await Client(jobs, refuse).answer
        assert refused.value.message.facts == {"what": "that"}
        assert refused.value.details() == {"rule": "a/rule", "nearest": ["Ada: pass"]}
        with pytest.raises(WorkerBugError) as failed:
            await Client(jobs, partial(int, "a hidden card")).answer
        assert failed.value.report[0] == "ValueError"
        assert "hidden" not in str(failed.value.report)

    play(story)


def test_only_the_task_that_a_worker_dies_in_fails(play):
    async def story(jobs):
        with pytest.raises(TablelogError, match="cut off") as failed:
            await Client(jobs, partial(os._exit, 9)).answer
        assert failed.value.code == "interrupted"
        idle = psutil.Process(await Client(jobs, os.getpid).answer)
        idle.parent().kill()  # the fork server
        idle.kill()
        assert await Client(jobs, os.getpid).answer != idle.pid

    play(story)


def test_those_who_ask_for_one_replay_at_once_get_one_drawing(play, monkeypatch):
    async def story(jobs):
        drawn = []

        async def draw(task):
            drawn.append(task)
            await asyncio.sleep(0)
            return b"the page"

        monkeypatch.setattr(Pool, "run", staticmethod(draw))
        asked = (jobs.replay(asyncio.Event().wait, b"a game") for _ in range(3))
        assert (await asyncio.gather(*asked), len(drawn)) == ([b"the page"] * 3, 1)

    play(story)
