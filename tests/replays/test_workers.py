import os
import time

from tablelog.replays.workers import spread, streamed


def test_results_come_in_order_and_workers_do_not_run_far_ahead(tmp_path):
    def task(number):
        time.sleep(0.3 if number == 0 else 0)
        (tmp_path / f"{number}.done").touch()
        return number

    with streamed(task, 200, 2) as results:
        assert next(results) == 0
        assert len(list(tmp_path.glob("*.done"))) <= 32
        assert list(results) == list(range(1, 200))


def test_without_fork_this_process_does_the_work(monkeypatch):
    monkeypatch.delattr(os, "fork")
    assert spread(lambda _: os.getpid(), 3, 2) == [os.getpid()] * 3
