import typer

from tosstable.install.command import install_from_arguments

# The installer parses its own options, because on a fresh Pi it runs before Typer is there.
COMMAND_SETTINGS = {
    "add_help_option": False,
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
}


def install(context: typer.Context) -> None:
    """Set this Raspberry Pi up as a table, upgrade it, or uninstall."""
    install_from_arguments(context.args)
