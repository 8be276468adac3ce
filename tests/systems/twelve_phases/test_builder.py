import random

import pytest

from solo.analysis.players import CarefulPlayer, RandomPlayer
from solo.errors import Refusal
from solo.model.events import Ending
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.sources.software import SoftwareDice
from solo.systems.twelve_phases.classes import CLASSES
from tests.support.table import Table
from tests.systems.twelve_phases.arena import arena, in_range
from tests.systems.twelve_phases.party import ROGUE, SPELLS, text


def builder(start="nothing", hero=ROGUE):
    table = Table(text(hero, "", SPELLS), hero=None)
    return table.choose("Build").choose(start).reply("Wren")


def finished(table, pick=lambda options: options[0]):
    while table.world is None:
        if isinstance(table.request, Ask):
            table.reply("")
        else:
            table.send(pick(table.request.options))
    assert list(table.adventure.rules.broken_rules(table.hero)) == []
    return table.hero


@pytest.mark.parametrize("name", CLASSES)
def test_the_suggestions_make_a_legal_hero_of_each_class(name):
    hero = finished(builder().choose(name))
    assert sum(hero.scores.values()) == 83
    assert sum(hero.ranks.values()) == 4 * (CLASSES[name].skill_points + hero.modifier("int") + 1)
    assert len(hero.feats) == 2 + (name == "fighter")
    assert len(hero.enemies) == (name == "ranger")
    assert hero.hp == hero.max_hp > 4


@pytest.mark.parametrize("seed", range(30))
def test_any_choices_make_a_legal_hero(seed):
    assert finished(builder("Isaude"), random.Random(seed).choice).name == "Wren"


def test_a_ready_made_hero_is_kept_by_taking_every_default():
    table = builder("Isaude")
    model, hero = table.adventure.cast["isaude"], finished(table)
    for field in ("class_name", "scores", "ranks", "profession", "feats", "pack", "hp"):
        assert getattr(hero, field) == getattr(model, field)


def test_an_illegal_and_evil_model_leaves_no_trace():
    model = ROGUE | {"level": 9, "str": 30, "skills": "heal 20", "alignment": "Chaotic Evil"}
    assert finished(builder("Isaude", model)).alignment == "neutral good"


def test_each_refusal_is_explained():
    table = builder().choose("wizard")
    with pytest.raises(Refusal, match="cost 91 points, and there are 83"):
        table.reply("strength 18")
    with pytest.raises(Refusal, match="its most is 2 ranks"):
        table.reply("").reply("spellcraft 0, concentration 0, swim 3").reply("")
    with pytest.raises(Refusal, match="Swim is not one"):
        table.reply("swim 2").reply("").reply("swim +1, craft +1, spellcraft +1")
    assert finished(table.reply("swim +3")).profession == {"swim": 3}


@pytest.mark.parametrize("player", [RandomPlayer, CarefulPlayer])
@pytest.mark.parametrize("seed", range(25))
def test_random_heroes_finish_random_fights(seed, player):
    table = Table(arena(random.Random(seed)))
    assert list(table.adventure.rules.broken_rules(table.adventure.cast["hero"])) == []
    player = player(table.adventure, SoftwareDice(seed))
    for _ in range(5_000):
        request = table.request
        if isinstance(request, Choose):
            assert len({option.key for option in request.options}) == len(request.options)
            table.send(player.choose(request, table.world))
        elif isinstance(request, Roll):
            table.send(player.roll(request))
        for who in table.world.present:
            in_range(who)
        if isinstance(table.request, Ending):
            break
    assert table.ending in ("Won", "Lost")
