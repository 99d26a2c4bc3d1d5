"""Colours for a terminal. click leaves them out of any other output."""

import os

import click


def styled(text: str, colour: str) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, bold=True)
