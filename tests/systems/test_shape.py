"""Whoever knows one system's folder knows their way round the others."""

import importlib

import pytest

from solo.script import files, loader
from solo.systems import SYSTEMS

PARTS = {
    "system": ["SYSTEM"],
    "content": ["Content", "read_content"],
    "sheet": ["Sheet", "read_sheet"],
    "rolls": [],
    "checks": ["read_check"],
    "creation": ["broken_rules"],
    "builder": ["build"],
    "growth": ["grow"],
    "display": ["gauge", "sheet"],
    "fight": [],
    "attacks": ["Attack", "line_up"],
    "harm": [],
    "menu": ["actions"],
    "tactics": [],
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_part_has_its_usual_name(system):
    for file, names in PARTS.items():
        module = importlib.import_module(f"solo.systems.{SYSTEMS[system].package}.{file}")
        assert [name for name in names if not hasattr(module, name)] == []


@pytest.mark.parametrize("name", files.bundled_adventures())
def test_content_is_frozen(name):
    content = loader.load(files.locate(name), SYSTEMS).rules.content
    with pytest.raises(AttributeError, match="immutable"):
        content.modifiers = None
