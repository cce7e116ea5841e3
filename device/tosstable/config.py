"""A table's settings, with their defaults. Lengths are millimetres, times are seconds."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tosstable_scoring.cards import Colour
from tosstable_scoring.landing import Point
from tosstable_scoring.slots import Grid, Slot

GpioPin = Annotated[int, Field(ge=4, le=27)]  # 0 and 1 belong to HATs, 2 and 3 to the OLED's bus.


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class SensorKind(StrEnum):
    CAMERA = "camera"
    PRESSURE = "pressure"
    IR = "ir"

    @classmethod
    def _missing_(cls, value: object) -> "SensorKind | None":
        """People write `IR` and `Camera`."""
        return next((kind for kind in cls if kind == str(value).strip().lower()), None)


class CoinKind(StrEnum):
    """Red throws the copper coin and Black the silver one, in any currency."""

    PENNY = "penny"
    DIME = "dime"

    @property
    def thrower(self) -> Colour:
        return Colour.RED if self is CoinKind.PENNY else Colour.BLACK

    @classmethod
    def thrown_by(cls, player: Colour) -> "CoinKind":
        return cls.PENNY if player is Colour.RED else cls.DIME


class CoinSettings(Section):
    penny_diameter: float = Field(default=19.05, ge=14, le=30)
    penny_thickness: float = Field(default=1.52, ge=0.5, le=4)
    dime_diameter: float = Field(default=17.91, ge=14, le=30)
    dime_thickness: float = Field(default=1.35, ge=0.5, le=4)

    def radius(self, kind: CoinKind) -> float:
        return (self.penny_diameter if kind is CoinKind.PENNY else self.dime_diameter) / 2

    def thickness(self, kind: CoinKind) -> float:
        return self.penny_thickness if kind is CoinKind.PENNY else self.dime_thickness


class MatSettings(Section):
    """The origin is the centre of the middle slot, with x to the right and y down."""

    columns: Literal[3, 5, 7, 9] = 7
    rows: Literal[3, 5, 7] = 5
    card_width: float = Field(default=63.5, ge=40, le=90)
    card_height: float = Field(default=88.9, ge=60, le=130)

    @model_validator(mode="after")
    def _holds_a_game(self) -> Self:
        if self.columns * self.rows < 11:
            raise ValueError("columns × rows must make at least 11 slots")
        if self.card_width >= self.card_height:
            raise ValueError("card_width must be less than card_height")
        return self

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows)

    @property
    def pitch(self) -> Point:
        return round(self.card_width + 2.5, 3), round(self.card_height + 2.1, 3)

    @property
    def size(self) -> Point:
        return self.columns * self.pitch[0] + 138, self.rows * self.pitch[1] + 45

    @property
    def markers(self) -> dict[int, Point]:
        """The centre of each ArUco marker, by id."""
        x, y = self.size[0] / 2 - 32, self.size[1] / 2 - 50
        return dict(enumerate((side * x, level * y) for level in (-1, 0, 1) for side in (-1, 1)))

    def centre(self, slot: Slot) -> Point:
        middle = self.grid.middle
        return (slot.column - middle.column) * self.pitch[0], (slot.row - middle.row) * self.pitch[1]

    def slot_at(self, point: Point) -> Slot | None:
        middle = self.grid.middle
        slot = Slot(
            middle.column + round(point[0] / self.pitch[0]), middle.row + round(point[1] / self.pitch[1])
        )
        return slot if slot in self.grid else None

    def card_corners(self, slot: Slot) -> tuple[Point, ...]:
        """A perfectly laid card's corners, clockwise from top left."""
        x, y = self.centre(slot)
        across, down = self.card_width / 2, self.card_height / 2
        return (x - across, y - down), (x + across, y - down), (x + across, y + down), (x - across, y + down)


MAT_GREEN = (30, 105, 70)
MAT_LINE_GREEN = (78, 150, 112)
MAT_LINE_WIDTH = 0.6
MARKER_SIZE = 36.0
MARKER_WHITE_SIZE = 48.0


class CameraSettings(Section):
    source: str = "pi"
    """`pi`, a USB webcam's number or device, a video file, or a folder of frames."""
    width: int = Field(default=2304, ge=640, le=4608)
    height: int = Field(default=1296, ge=480, le=3040)
    mast_height: float = Field(default=720, ge=300, le=1500)
    mains_hz: Literal[50, 60] = 60


class GridSettings(Section):
    port: str = Field(default="auto", min_length=1)
    """`auto` finds the Pico on USB. Otherwise a path, which may hold wildcards."""
    penny_grams: float = Field(default=2.5, ge=2, le=10)
    old_penny_grams: float = Field(default=3.11, ge=2, le=10)
    """Pennies from before 1983 are heavier."""
    dime_grams: float = Field(default=2.268, ge=2, le=10)


class RuleSettings(Section):
    options: tuple[Literal["once-per-card", "centre-on-card"], ...] = ()
    challenges: int = Field(default=1, ge=0, le=9)


class PanelSettings(Section):
    """Pins are BCM numbers. Each button joins its pin to ground."""

    ok_pin: GpioPin = 17
    change_pin: GpioPin = 27
    flip_pin: GpioPin = 22
    red_lamp_pin: GpioPin = 23
    black_lamp_pin: GpioPin = 24
    buzzer_pin: GpioPin = 18
    oled_address: Literal[0x3C, 0x3D] = 0x3C
    sound: bool = True

    @model_validator(mode="after")
    def _pins_differ(self) -> Self:
        users: dict[int, str] = {}
        for key, pin in self:
            if key.endswith("_pin") and users.setdefault(pin, key) != key:
                raise ValueError(f"{key} and {users[pin]} are both pin {pin}")
        return self


class TimingSettings(Section):
    still_on_after: float = Field(default=60, ge=10, le=3600)
    abandon_after: float = Field(default=30, ge=5, le=3600)


class WebSettings(Section):
    """The scoreboard, the console and their API."""

    enabled: bool = True
    host: str = Field(default="0.0.0.0", min_length=1)
    """The address to listen on. The default is every network that the table is on."""
    port: int = Field(default=8000, ge=0, le=65535)


class Settings(Section):
    version: Literal[1] = 1
    sensor: SensorKind = SensorKind.CAMERA
    data: str | None = None
    """The folder of stored games. None: the user's data folder."""
    mat: MatSettings = MatSettings()
    coins: CoinSettings = CoinSettings()
    rules: RuleSettings = RuleSettings()
    camera: CameraSettings = CameraSettings()
    grid: GridSettings = GridSettings()
    panel: PanelSettings = PanelSettings()
    timing: TimingSettings = TimingSettings()
    web: WebSettings = WebSettings()
