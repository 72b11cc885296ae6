"""How a long computation reports progress and learns that it should stop."""


class Monitor:
    """Listens to a computation. This base class ignores all it hears."""

    wants_preview = False

    def report(self, fraction: float, stage: str = "") -> None:
        """Call at least every 50 ms of work. Raises `Cancelled` if the work should stop."""

    def preview(self, result: object) -> None:
        """Offer a provisional result while the final one is still being computed."""

    def part(self, start: float, stop: float) -> "Monitor":
        """A monitor for one step, whose 0 to 1 is this monitor's `start` to `stop`."""
        return _Part(self, start, stop)

    def step(self, number: int, count: int) -> "Monitor":
        """A monitor for one of `count` equal steps, numbered from 0."""
        return self.part(number / count, (number + 1) / count)


class _Part(Monitor):
    def __init__(self, whole: Monitor, start: float, stop: float) -> None:
        self._whole, self._start, self._stop = whole, start, stop

    def report(self, fraction: float, stage: str = "") -> None:
        self._whole.report(self._start + fraction * (self._stop - self._start), stage)


SILENT = Monitor()
