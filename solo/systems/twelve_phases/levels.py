"""Gaining a level, and the choices that it shares with the builder."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from solo.model.events import note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.requests import Choose
from solo.systems.twelve_phases import classes, feats, skills
from solo.systems.twelve_phases.feats import FEATS
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import MOST_SCORE, Sheet
from solo.text.english import capitalised, listed

_SHORT_LIST = 9
_MORE = Option("more", "More...")


class Chooser:
    """Puts a character's choices to the player, or for an ally takes the first of each."""

    def __init__(self, kit: Kit, who: Sheet, kind: Literal["hero", "rule"]) -> None:
        self._kit, self._who, self._kind = kit, who, kind

    def one_of(self, question: str, options: Sequence[Option]) -> Play[str]:
        """The key of one of some options, which come best first."""
        if len(options) == 1 or not self._who.is_hero:
            return options[0].key
        options = [replace(option, worth=1 / rank) for rank, option in enumerate(options, 1)]
        if len(options) > _SHORT_LIST + 1:
            chosen: Option = yield Choose(question, [*options[:_SHORT_LIST], _MORE], self._kind)
            if chosen.key != _MORE.key:
                return chosen.key
        from_all: Option = yield Choose(question, options, self._kind)
        return from_all.key

    def feat(self, question: str, martial: bool = False, liked: Sequence[str] = ()) -> Play[None]:
        """Add a feat, or a fighter's bonus feat. Those that are `liked` are listed first."""
        open_to = {
            name: forms
            for name in (*[feats.split(feat)[0] for feat in liked], *FEATS)
            if (FEATS[name].martial or not martial) and (forms := self._forms(name, liked))
        }
        if not open_to:
            return
        options = [Option(name, capitalised(name), detail=FEATS[name].gives) for name in open_to]
        name = yield from self.one_of(question, options)
        subjects = [Option(form, skills.shown(feats.split(form)[1])) for form in open_to[name]]
        self._who.feats.append((yield from self.one_of(f"Which {FEATS[name].takes}?", subjects)))

    def _forms(self, name: str, liked: Sequence[str]) -> list[str]:
        """The ways in which the character could take a feat: one for each weapon or skill."""
        who, forms = self._who, [name]
        if FEATS[name].takes == "weapon":
            forms = [f"{name} ({weapon.kind})" for weapon in self._kit.weapons(who)]
        elif FEATS[name].takes == "skill":
            forms = [f"{name} ({skill})" for skill in (*who.ranks, *skills.SKILLS)]
        return [
            form
            for form in sorted(dict.fromkeys(forms), key=lambda form: form not in liked)
            if (form == "toughness" or form not in who.feats) and not any(feats.unmet(who, form))
        ]

    def enemy(self, types: Sequence[str]) -> Play[None]:
        fresh = [name for name in dict.fromkeys(types) if name not in self._who.enemies]
        if options := [Option(name, capitalised(name)) for name in fresh]:
            self._who.enemies.append((yield from self.one_of("Your favoured enemy?", options)))

    def ability(self) -> Play[None]:
        scores = self._who.scores
        # An odd score is one point from a better modifier.
        names = sorted(scores, key=lambda name: (scores[name] % 2, scores[name]), reverse=True)
        options = [
            Option(name, skills.shown(name), detail=f"{scores[name]} to {scores[name] + 1}")
            for name in names
            if scores[name] < MOST_SCORE
        ]
        if options:
            scores[(yield from self.one_of("Which ability gains a point?", options))] += 1


def gain_level(kit: Kit, who: Sheet, types: Sequence[str]) -> Play[None]:
    before, name = who.level, who.class_name
    level = who.level = before + 1
    yield note("{0} {0:reach/reaches} level {1}.", who, level, style="good")
    choose, had = Chooser(kit, who, "rule"), len(who.feats)
    if level % 4 == 0:
        yield from choose.ability()
    if classes.feat_slots(level) > classes.feat_slots(before):
        yield from choose.feat("Your new feat?")
    if classes.bonus_feat_slots(name, level) > classes.bonus_feat_slots(name, before):
        yield from choose.feat("Your bonus feat?", martial=True)
    if classes.enemy_slots(name, level) > classes.enemy_slots(name, before):
        yield from choose.enemy(types)
    who.settle_hp()
    gains = [f"{who.max_hp} hit points", f"base attack {who.base_attack:+}", *who.feats[had:]]
    yield note("{0} now {0:have/has} {1}.", who, listed(gains))
