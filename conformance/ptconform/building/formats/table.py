"""Every format that spec/features.yaml names, as the module of that name defines it."""

from importlib import import_module

from ptconform.building.formats.interface import Format
from ptconform.catalog.features import feature_by_format

FORMATS: dict[str, Format] = {
    name: import_module(f"ptconform.building.formats.{name.replace('-', '_')}").FORMAT
    for name in feature_by_format()
}
MODULE_FORMATS = tuple(name for name, each in FORMATS.items() if each.holds_module)
