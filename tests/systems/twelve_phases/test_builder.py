import random

import pytest

from solo.errors import Refusal
from solo.model.requests import Ask, Choose
from solo.systems.twelve_phases.classes import CLASSES
from tests.support.table import Table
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


def at_the_gear(name, spells=""):
    table = Table(text(ROGUE, "", spells), hero=None)
    table.choose("Build").choose("nothing").reply("Wren").choose(name)
    while table.request.question != "Your gear?":
        if isinstance(table.request, Ask):
            table.reply("")
        else:
            table.send(table.request.options[0])
    return table


def test_gear_is_bought_with_the_starting_gold():
    table = at_the_gear("fighter").choose("Buy")
    assert "greatsword (2d6) 50" in table.text
    assert "48 gold left of 150" in table.request.question
    with pytest.raises(Refusal, match="2 gold more than you have"):
        table.reply("greatsword")
    with pytest.raises(Refusal, match="no weapon or armour of yours"):
        table.reply("sell dagger")
    table.reply("greatsword, sell long sword, sell shield").reply("")
    assert table.request.question == "Which weapon for weapon focus?"
    hero = finished(table.choose("Greatsword"))
    assert set(hero.pack) == {"greatsword", "shortbow", "scale mail"}
    assert "weapon focus (greatsword)" in hero.feats


def test_a_caster_chooses_three_spells_from_a_list():
    table = at_the_gear("wizard").choose("Keep")
    assert "Burning hands (level 1): d4 damage or half to every foe." in table.text
    with pytest.raises(Refusal, match="no spell on offer"):
        table.reply("fireball")
    with pytest.raises(Refusal, match="at most 3"):
        table.reply("flare, resistance, cause fear, burning hands")
    assert finished(table.reply("flare, cause fear")).learned == ["flare", "cause fear"]


@pytest.mark.parametrize(("spells", "count"), [("", 3), (SPELLS, 0)])
def test_spells_are_suggested_unless_the_adventure_gives_some(spells, count):
    assert len(finished(at_the_gear("wizard", spells)).learned) == count


@pytest.mark.parametrize("seed", range(20))
def test_going_round_again_keeps_every_answer(seed):
    book = builder().adventure

    def built(start, pick, alignment):
        play, answer = book.rules.build("Wren", start, book.words), None
        while True:
            try:
                request, answer = play.send(answer), None
            except StopIteration as stop:
                return stop.value
            if isinstance(request, Choose):
                answer = pick(request.options)
            elif isinstance(request, Ask):
                answer = request.read((request.key == "alignment" and alignment) or request.default)

    first = built(None, random.Random(seed).choice, "evil")
    assert built(first.copy(), lambda options: options[0], "") == first
