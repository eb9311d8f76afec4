"""A round in which every table reports at once, and what must hold whatever went wrong meanwhile."""

import http.client
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tests.servers import PATIENCE_SECONDS

TABLES = 16
AT_ONCE = 4


class Room:
    """Seat 1 of each table has a phone, and wins 2-1."""

    def __init__(self, site, tables=TABLES):
        self.event = site.new_event(2 * tables)
        self.winners = {table["table"]: table["players"][0] for table in self.event.start_round()["tables"]}
        self.phones = {table: self.event.phone(uid) for table, uid in self.winners.items()}
        self.event.fresh_standings()
        self._entries_before = self._entries()
        self.acknowledged = set()
        self.failures = []  # Answers, or None where the connection broke.

    def burst(self, fault=lambda: None):
        """Every phone sends its report. The fault strikes while some are in flight and more are to come."""
        answered, struck = count(1), threading.Event()

        def send(table):
            if table > 3 * AT_ONCE:
                assert struck.wait(PATIENCE_SECONDS)
            self.send(table)
            if next(answered) == AT_ONCE:
                fault()
                struck.set()

        with ThreadPoolExecutor(AT_ONCE) as threads:
            list(threads.map(send, self.phones))

    def send(self, table):
        try:
            answer = self.phones[table].report("2-1")
        except (OSError, http.client.HTTPException):
            answer = None
        if answer and answer.status == 200:
            assert answer.json()["stray"] == ""
            self.acknowledged.add(table)
        else:
            self.failures.append(answer)

    def _entries(self):
        return Counter(entry["table"] for entry in self.event.get("history/")["results"] if entry["table"])

    def assert_sound(self):
        """Each table has all of its result or none, every acknowledged one has it, and standings agree."""
        entries, decided = self._entries() - self._entries_before, set()
        for table in self.event.get("rounds/1/")["tables"]:
            number = table["table"]
            found = table["result"], len(table["games"]), entries[number]
            assert found in (([], 0, 0), ([self.winners[number]], 3, 1))
            if table["result"]:
                decided.add(number)
        assert self.acknowledged <= decided
        leaders = {row["uid"]: row["points"] for row in self.event.fresh_standings() if row["points"]}
        assert leaders == {self.winners[table]: 3 for table in decided}

    def assert_retries_finish_the_round(self):
        """Every phone sends again, as if no answer had reached it, and each report counts once."""
        self.failures = []
        self.burst()
        assert (self.failures, self.acknowledged) == ([], set(self.phones))
        self.assert_sound()
