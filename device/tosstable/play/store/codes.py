"""The operator's two secrets, made at random for each table."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from tosstable.errors import BadInput
from tosstable.messages.buttons import Button

BUTTON_CODE_LENGTH = 6
_SIGN_IN_LENGTH = 8
_CLEAR_SYMBOLS = "ACDEFHJKLMNPRTUVWXY34679"


class Codes(BaseModel):
    version: Literal[1] = 1
    buttons: Annotated[
        tuple[Button, ...], Field(min_length=BUTTON_CODE_LENGTH, max_length=BUTTON_CODE_LENGTH)
    ]
    """Opens the menu on the OLED."""
    sign_in: Annotated[str, Field(min_length=_SIGN_IN_LENGTH)]
    """Opens the console."""

    @property
    def buttons_spelt(self) -> str:
        return " ".join(button.name for button in self.buttons)


def load_codes(data: Path) -> Codes:
    """Made on first use. They live outside the database, so that its loss locks nobody out."""
    path = data / "codes.json"
    try:
        return Codes.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        codes = Codes(
            buttons=tuple(secrets.choice(list(Button)) for _ in range(BUTTON_CODE_LENGTH)),
            sign_in="".join(secrets.choice(_CLEAR_SYMBOLS) for _ in range(_SIGN_IN_LENGTH)),
        )
    except ValidationError as error:
        raise BadInput(f"{path} is damaged, or from a newer release. Delete it to get new codes.") from error
    partial = path.with_suffix(".partial")
    with suppress(OSError):  # On a full disk, these codes last until the table stops.
        data.mkdir(parents=True, exist_ok=True)
        partial.touch(mode=0o600)
        with partial.open("w") as file:
            file.write(codes.model_dump_json())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    return codes
