import asyncio
import multiprocessing
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import orjson
from anyio import CapacityLimiter

from tablelog.service.http.jobs import Job


def test_a_job_and_its_workers_stop_when_the_client_leaves():
    started = threading.Event()

    def work(job):
        # So many jobs that no line of progress is due before the client leaves.
        for _ in job.progress(job.workers.map(time.sleep, [0.05] * 100_000), 100_000):
            started.set()
        return {}

    async def leave_early():
        limiter = CapacityLimiter(1)
        lines = Job().response(work, limiter).body_iterator
        assert orjson.loads(await anext(lines)) == {"progress": {"done": 0, "of": 1}}
        assert await asyncio.to_thread(started.wait, 60)
        await lines.aclose()
        await asyncio.wait_for(limiter.acquire(), 20)  # free once the job has ended

    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop in this one.
        thread.submit(asyncio.run, leave_early()).result()
    assert multiprocessing.active_children() == []
