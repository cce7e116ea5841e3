"""The real table, journal and API. A job runs at once on its caller's thread, and time passes when told."""

import re
import threading

from tosstable.app import open_site
from tosstable.config import Settings
from tosstable.errors import Fault
from tosstable.messages.jobs import as_job
from tosstable.play.console import TableConsole
from tosstable.play.menu import Services
from tosstable.play.store.journal import Journal
from tosstable.play.table import Table

LAID = dict(re.findall(r"(\w+):(\w+)", "C3:7D E3:3S B3:KH F3:QC D2:2H D4:8C C2:9D E4:5S E2:AH C4:JS"))
NO_CAMERA = Fault("Camera not found", "Nothing answers on /dev/video0.", "Reseat its cable.")


class ServedTable:
    """Its camera is unplugged, so games are entered by hand."""

    picture = b"\xff\xd8 the hall, with people in it"

    def __init__(self, folder, simulation=None):
        self.folder, self.now, self._lock = folder, 0.0, threading.RLock()
        self.settings = Settings(web={"host": "127.0.0.1", "port": 0})
        self.site = open_site(self.settings, folder, simulation)
        self.power_on()

    def power_on(self):
        journal = Journal(self.folder)
        journal.connection.execute("PRAGMA synchronous = OFF")  # These tests cut no real power.
        self.table = Table(self.settings, journal, True, self.now, Services(address=lambda: "http://table/"))
        self.console = TableConsole(self.table, self, self.submit, self.site)
        self.table.sense(NO_CAMERA, self.now)
        self.wait(3)

    def cut_power(self):
        self.site.attach(None)
        self.table.journal.close()

    def close(self):
        self.cut_power()
        self.site.close()

    def preview(self):
        return self.picture

    def submit(self, work):
        job, future = as_job(work)
        with self._lock:
            job(self.now)
            self.console.tick(self.now)
        return future

    def wait(self, seconds):
        self.now += seconds
        self.submit(self.table.tick).result()

    def press(self, *presses):
        for press in presses:
            self.wait(3)
            self.submit(lambda now, press=press: self.table.press(press, now)).result()

    def enter(self, *lines):
        def entering(now):
            with self.table.handling(now):
                if not self.table.in_game:
                    self.table.start_game()
                for line in lines:
                    self.table.enter(line)

        self.submit(entering).result()

    def lay_out(self):
        self.enter()
        first = self.table.snapshot.view.board.first
        turns = zip((first, first.other) * 5, LAID.items(), strict=True)
        self.enter(*(f"{player} lay {face} {slot}" for player, (slot, face) in turns))

    def play(self, *hit, finish=True):
        """A game of Pennies and Dimes with a coin in each of these slots. Returns its id."""
        self.lay_out()
        self.enter(*(f"red toss {slot}" for slot in hit), *(["lock"] if finish else []))
        game_id = self.table.snapshot.game_id
        with self.table.handling(self.now):
            self.table.end_game()
        self.wait(0)
        return game_id

    @property
    def stored(self):
        """Everything in the database."""
        return list(self.table.journal.connection.iterdump())
