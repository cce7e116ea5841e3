"""`tosstable mat`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tosstable.cli.options import ConfigOption
from tosstable.cli.output_file import write_output
from tosstable.config_file import load_settings
from tosstable.errors import BadInput
from tosstable.messages.arena import Arena
from tosstable.printing.mat_pdf import Paper, mat_pdf
from tosstable.printing.pen import RULER_LENGTH


class MatGame(StrEnum):
    PENNIES_AND_DIMES = "pennies-and-dimes"
    KING_LEAR = "king-lear"


def mat(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The PDF to write.")] = Path("mat.pdf"),
    paper: Annotated[
        Paper, typer.Option(case_sensitive=False, help="One page for a print shop, or sheets to join.")
    ] = Paper.WHOLE,
    game: Annotated[
        MatGame, typer.Option(case_sensitive=False, help="Whose places to label.")
    ] = MatGame.PENNIES_AND_DIMES,
    config: ConfigOption = None,
) -> None:
    """Write the mat as a true-scale PDF."""
    settings = load_settings(config).mat
    if out.suffix.lower() != ".pdf":
        raise BadInput(f"Cannot write {out}: the name must end in .pdf.")
    pdf = mat_pdf(settings, paper, Arena.on(settings.grid) if game is MatGame.KING_LEAR else None)
    write_output(out, pdf.content)
    pages = (
        "one page. For a home printer, add --paper a4 or --paper letter"
        if paper is Paper.WHOLE
        else f"{pdf.columns * pdf.rows} {paper.title()} sheets, {pdf.columns} across and {pdf.rows} down"
    )
    width, height = settings.size
    print(f"Wrote {typer.format_filename(out)}: a mat of {width:g} x {height:g} mm on {pages}.")
    print(f"Print on matt paper at actual size, then check that the ruler measures {RULER_LENGTH} mm.")
