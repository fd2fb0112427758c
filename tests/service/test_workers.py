import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from types import ModuleType

import pytest

from tablelog.domain.errors import TablelogError
from tablelog.service.workers import Workers, all_cores
from tests.replays.simulation.games import TWO_REDS, duel

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def mapped(function, count, cores=2):
    with Workers(cores) as workers:
        return list(workers.map(function, range(count)))


def test_results_come_in_order_and_workers_do_not_run_far_ahead(tmp_path):
    def job(number):
        time.sleep(0.3 if number == 0 else 0)
        (tmp_path / f"{number}.done").touch()
        return number

    with Workers(2) as workers:
        results = workers.map(job, range(200))
        assert next(results) == 0
        assert len(list(tmp_path.glob("*.done"))) <= 32
        assert list(results) == list(range(1, 200))


def test_slow_jobs_are_sent_one_by_one_however_many_there_are(tmp_path):
    def job(number):
        time.sleep(0.06)
        (tmp_path / f"{number}.done").touch()

    with Workers(2) as workers:
        for done, _ in enumerate(workers.map(job, range(100_000)), 1):
            assert len(list(tmp_path.glob("*.done"))) < done + 32
            if done == 40:
                break


def test_each_core_gets_a_process(tmp_path):
    def wait_for_the_others(_):
        (tmp_path / f"{os.getpid()}.pid").touch()
        deadline = time.monotonic() + 60
        while len(list(tmp_path.glob("*.pid"))) < 3 and time.monotonic() < deadline:
            time.sleep(0.01)
        return os.getpid()

    assert len(set(mapped(wait_for_the_others, 6, cores=3)) - {os.getpid()}) == 3


def test_short_work_stays_in_this_process():
    assert set(mapped(lambda _: os.getpid(), 500, cores=None)) == {os.getpid()}


@pytest.mark.skipif(all_cores() < 2, reason="needs two cores")
def test_long_work_moves_to_workers():
    parent = os.getpid()

    def job(number):
        here = os.getpid() == parent
        time.sleep(0.2 if here else 0)
        return number, here

    assert mapped(job, 20, cores=None) == [(number, number == 0) for number in range(20)]


def test_a_function_that_cannot_be_pickled_runs_in_this_process():
    lock = threading.Lock()
    assert mapped(lambda _: (lock.locked(), os.getpid()), 3) == [(False, os.getpid())] * 3


def test_a_function_that_workers_cannot_import_runs_in_this_process(monkeypatch):
    module = ModuleType("made_up")
    exec("def double(number): return 2 * number", vars(module))
    monkeypatch.setitem(sys.modules, "made_up", module)
    assert mapped(module.double, 3) == [0, 2, 4]


def test_workers_import_nothing_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    environment = dict(os.environ)
    assert os.getpid() not in mapped(lambda _: os.getpid(), 2)
    assert os.environ == environment


def test_an_error_comes_after_the_results_before_it():
    results = []
    with pytest.raises(ZeroDivisionError), Workers(2) as workers:
        results.extend(workers.map(lambda number: 1 / (number - 500), range(1000)))
    assert len(results) == 500


def test_an_error_that_only_a_worker_meets_is_reported():
    parent = os.getpid()
    with pytest.raises(TablelogError, match="not when it was repeated: ZeroDivisionError"):
        mapped(lambda _: 1 / (os.getpid() == parent), 2)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(ChildProcessError, match="a worker died"):
        mapped(lambda number: os._exit(9) if number == 5 else number, 40)
    assert multiprocessing.active_children() == []


def test_leaving_the_block_ends_workers_in_the_middle_of_a_job():
    with Workers(2) as workers:
        results = workers.map(time.sleep, [0, 600, 600])
        next(results)
        assert len(multiprocessing.active_children()) == 2
    assert multiprocessing.active_children() == []


@posix_only
def test_workers_end_when_their_parent_is_killed():
    script = (
        "import time\n"
        "from tablelog.service.workers import Workers\n"
        "for _ in Workers(2).map(time.sleep, [0, 90, 90]): print(flush=True)"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.send_signal(signal.SIGKILL)
        # The pipes close only when every process that inherited them has ended.
        assert parent.communicate(timeout=60)[0] == b""


def test_a_script_needs_no_main_guard_and_gets_the_same_on_any_number_of_cores(write):
    script = write(
        "import os, sys, tablelog\n"
        "from random import choice\n"
        "print('started')\n"
        "def blind(view, moves):\n"
        "    open(f'{sys.argv[1]}.{os.getpid()}.pid', 'w').close()\n"
        "    return choice(moves)\n"
        "position = tablelog.load(sys.argv[1]).after('end')\n"
        "one = tablelog.simulate(position, runs=30, seed=1, policy=blind)\n"
        "print(one == tablelog.simulate(position, runs=30, seed=1, policy=blind, cores=2))\n",
        "script.py",
    )
    command = [sys.executable, script, write(duel(TWO_REDS))]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("started\nTrue\n", "")
    assert len(list(script.parent.glob("*.pid"))) > 1
