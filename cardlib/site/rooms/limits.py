"""What the server allows. docs/hosting.md states the same figures."""

import sys
import time
from dataclasses import dataclass, field

MOST_ROOMS = 1000
MOST_CONNECTIONS = 100 if sys.platform == "win32" else 2000  # Windows can wait on 512 sockets
CONNECTION_BYTES = 2**20  # of the memory that is free at the start, for each
MOST_TABS = 4  # of one learner in one room
MAX_MESSAGE = 200_000  # bytes
KEPT_SECONDS = 24 * 3600

# How many may come at once, and then how many a second. A whole school may share one address.
MESSAGES = (100, 20.0)  # on one connection
ARRIVALS = (1500, 50.0)  # from one address
OPENINGS = (300, 0.01)  # from one address
WRONG_CODES = (120, 1.0)  # from one address
ALL_WRONG_CODES = (1200, 10.0)


@dataclass
class Allowance:
    """Each address has its own. With no address, it is one for all who ask."""

    burst: int
    a_second: float
    _paid_at: dict[str, float] = field(default_factory=dict)

    def is_spent(self, address: str = "") -> bool:
        return (self._paid_at.get(address, 0) - time.monotonic()) * self.a_second > self.burst - 1

    def take(self, address: str = "") -> bool:
        if self.is_spent(address):
            return False
        paid_at = max(self._paid_at.get(address, 0), time.monotonic())
        self._paid_at[address] = paid_at + 1 / self.a_second
        return True

    def forget_the_paid(self) -> None:
        self._paid_at = {who: at for who, at in self._paid_at.items() if at > time.monotonic()}
