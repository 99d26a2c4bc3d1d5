"""The highest level that a run meets, as an image for a project's page."""

from pathlib import Path

from ptconform import __version__
from ptconform.files import outputs
from ptconform.reports import levels
from ptconform.reports.report import Report

_START = '<svg xmlns="http://www.w3.org/2000/svg" class="ptconform-badge"'
_GREEN, _ORANGE, _GREY = "#2e7d32", "#b45309", "#555"
_LETTER, _MARGIN = 6.5, 6  # In pixels. The text is stretched to fit, whatever the font.


def render(report: Report) -> bytes:
    label = f"ptconform {__version__}"
    stated = levels.stored(report.gate)
    message = levels.highest(stated)
    is_met, is_missed = any(each.met for each in stated), any(each.missed for each in stated[:1])
    colour = _GREEN if is_met else _ORANGE if is_missed else _GREY
    left, right = _width(label), _width(message)
    parts = [
        f'{_START} width="{left + right}" height="20" role="img">',
        f"<title>{label}: {message}</title>",
        _field(label, 0, _GREY),
        _field(message, left, colour),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def is_earlier(path: Path) -> bool:
    return outputs.head_and_tail(path)[0].startswith(_START)


def _width(text: str) -> int:
    return round(_LETTER * len(text)) + 2 * _MARGIN


def _field(text: str, start: int, colour: str) -> str:
    width = _width(text)
    return (
        f'<rect x="{start}" width="{width}" height="20" fill="{colour}"/>\n'
        f'<text x="{start + _MARGIN}" y="14" textLength="{width - 2 * _MARGIN}" fill="#fff" '
        f'font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">{text}</text>'
    )
