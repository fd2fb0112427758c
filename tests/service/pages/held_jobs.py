"""Odds and reviews whose lines come when a test sends them."""

# It keeps sending after an abort, as a line that was already on its way would.
_HOLD = """() => {
  const fetchReally = window.fetch;
  window.jobs = [];
  window.fetch = async (path, options) => {
    if (!/\\/(whatif|review)\\?/.test(path)) return fetchReally(path, options);
    const start = (lines) => jobs.push({ path, lines, ...options });
    return new Response(new ReadableStream({ start }));
  };
}"""
_SEND = """async ([index, line]) => {
  jobs[index].lines.enqueue(new TextEncoder().encode(`${JSON.stringify(line)}\\n`));
  await new Promise(requestAnimationFrame);
}"""


class HeldJobs:
    def __init__(self, page):
        self.page, self.count = page, 0
        page.evaluate(_HOLD)

    def next(self):
        self.count += 1
        self.page.wait_for_function("(count) => jobs.length >= count", arg=self.count)
        return HeldJob(self.page, self.count - 1)

    def asked(self):
        return self.page.evaluate("jobs.length")


class HeldJob:
    def __init__(self, page, index):
        self.page, self.index = page, index
        self.path, self.body = self._ask("[job.path, JSON.parse(job.body)]")

    def send(self, **line):
        self.page.evaluate(_SEND, [self.index, line])

    def break_off(self):
        self._ask("job.lines.close()")

    def is_stopped(self):
        return self._ask("job.signal.aborted")

    def _ask(self, expression):
        return self.page.evaluate(f"((job) => {expression})(jobs[{self.index}])")
