"""A booth whose players are simulated hands."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from tosstable.config import CoinKind, Settings
from tosstable.messages.buttons import Press
from tosstable.messages.snapshot import Snapshot
from tosstable.sim.booth import PATIENCE_SECONDS, Booth
from tosstable.sim.hardware import Hardware, MakeRig
from tosstable.sim.stepped_table import SteppedTable
from tosstable_scoring.cards import Card
from tosstable_scoring.landing import Point
from tosstable_scoring.slots import Slot

_START_UP_SECONDS = 60.0


class SimulatedBooth(Booth):
    """`world`, `hardware` and `stepped` let a test do what no tester could, such as fill the disk."""

    def __init__(
        self, settings: Settings, data: Path, seed: int = 0, make_rig: MakeRig | None = None
    ) -> None:
        super().__init__(settings)
        self.hardware = Hardware(settings, seed, make_rig)
        self.world = self.hardware.world
        self.stepped = SteppedTable(self.hardware, data, seed)

    def __enter__(self) -> Self:
        try:
            self.power_on()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.cut_power()
        self.hardware.close()

    @property
    def snapshot(self) -> Snapshot:
        return self.stepped.snapshot

    def wait_until(self, done: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
        deadline = self.world.now + seconds
        while not done():
            if self.world.now >= deadline:
                return False
            self.stepped.step()
        return True

    def settle(self) -> None:
        """Wait for hands to leave and coins to stop."""
        self.wait_until(lambda: not self.hardware.hands.busy and self.hardware.physics.at_rest, 600)

    def put_card(self, face: Card, slot: Slot, face_up: bool = True, turn: float = 0.0) -> None:
        self.hardware.hands.lay(face, slot, face_up, turn)
        self.settle()

    def lift_card(self, slot: Slot) -> None:
        self.hardware.hands.lift(slot)
        self.settle()

    def turn_card(self, slot: Slot) -> None:
        self.hardware.hands.turn_over(slot)
        self.settle()

    def put_coin(self, kind: CoinKind, at: Point, where: str = "") -> None:
        def place() -> None:
            self.hardware.physics.place(kind, at)

        self.hardware.hands.reach(at, place)
        self.settle()

    def lift_coin(self) -> None:
        coin = self.world.coins[-1]
        self.hardware.hands.reach(coin.at, lambda: self.world.coins.remove(coin))
        self.settle()

    def wave_hand(self, seconds: float = 1.0) -> None:
        self.hardware.hands.reach((20.0, 10.0), stay=seconds)
        self.settle()

    def sweep(self) -> None:
        self.hardware.hands.sweep()
        self.settle()

    def push(self, press: Press) -> None:
        self.wait(self.hardware.pins.press(press))

    def unplug(self, part: str) -> None:
        self.world.unplugged.add(part)

    def plug_in(self, part: str) -> None:
        self.world.unplugged.discard(part)

    def cut_power(self) -> None:
        self.stepped.cut_power()

    def power_on(self) -> None:
        self.stepped.power_on()
        self.wait_until(
            lambda: self.snapshot.seen or "sensor" in dict(self.snapshot.faults), _START_UP_SECONDS
        )

    def outline(self, slot: Slot) -> Sequence[Point]:
        card = self.world.card_in(slot)
        return self.world.corners(card) if card else super().outline(slot)
