"""The tables name one another's entries in plain strings, and each of those is spelt right."""

from typing import get_args

from solo.systems.twelve_phases.classes import CLASSES, ClassName
from solo.systems.twelve_phases.creatures import TYPES, WITHOUT_VITALS
from solo.systems.twelve_phases.feats import FEATS, FeatName
from solo.systems.twelve_phases.gear import ARMOURS, WEAPONS
from solo.systems.twelve_phases.skills import (
    HINDERED,
    HUNTING,
    SKILLS,
    SYNERGIES,
    TRADES,
    TRAINED_ONLY,
)


def test_every_name_that_mypy_accepts_is_in_its_table():
    assert set(get_args(FeatName)) == set(FEATS)
    assert set(get_args(ClassName)) == {*CLASSES, ""}


def test_every_skill_that_a_table_names_is_a_skill():
    named = {*HINDERED, *HUNTING, *TRADES, *TRAINED_ONLY, *SYNERGIES}
    named |= {skill for helping in SYNERGIES.values() for skill in helping}
    named |= {skill for one in CLASSES.values() for skill in one.skills}
    named |= {skill for feat in FEATS.values() for skill in feat.helps}
    assert named <= set(SKILLS)


def test_those_without_vitals_are_types():
    assert set(WITHOUT_VITALS) <= set(TYPES)


def test_classes_are_proficient_with_gear_under_its_usual_name():
    names = {gear.name for gear in (*WEAPONS.values(), *ARMOURS.values())}
    assert {kind for one in CLASSES.values() for kind in one.gear} <= names
    assert {weapon.kind for weapon in WEAPONS.values()} <= names
