"""Choosing a feat, a spell, a talent or an ability point, for a new hero or at a new level."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.model.options import Option
from solo.model.play import Play
from solo.model.requests import Choose, MenuKind, choose
from solo.systems.twelve_phases import (
    equipment,
    feats,
    merits,
    prerequisites,
    skills,
    spellbook,
)
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.feats import FEATS, Feat, FeatName
from solo.systems.twelve_phases.progression import FEATURE_WORDS, Feature
from solo.systems.twelve_phases.sheet import MOST_SCORE, Sheet
from solo.text.english import capitalised

_SHORT_LIST = 9
_MORE = Option("more", "More...")
_A_FEAT = Option("feat", "A feat")
_SPECIAL_ABILITIES: tuple[Feature, ...] = ("crippling strike", "improved evasion")

STYLES: dict[str, tuple[FeatName, FeatName]] = {
    "archery": ("rapid shot", "manyshot"),
    "two weapons": ("two-weapon fighting", "improved two-weapon fighting"),
}
"""A ranger's combat styles, each with the feats that it brings."""


class Choices(Struct, frozen=True):
    """Puts a character's choices to the player, or for an ally takes the first of each."""

    content: Content
    who: Sheet
    menu_kind: MenuKind

    def add_feat(
        self, question: str, *, among: Collection[str] = FEATS, suggested: Sequence[str] = ()
    ) -> Play[None]:
        """Those that are `suggested`, as a sheet would hold them, are listed first."""
        names = dict.fromkeys([*[feats.feat_of(form).name for form in suggested], *FEATS])
        open_forms = {name: self._open_forms(FEATS[name]) for name in names if name in among}
        open_feats = [FEATS[name] for name, forms in open_forms.items() if forms]
        if not open_feats:
            return
        if self.menu_kind == "rule" and self.who.is_hero:
            worth = partial(merits.feat_worth, merits.feat_worths(self.content, self.who))
            open_feats.sort(key=lambda one: max(map(worth, open_forms[one.name])), reverse=True)
            for forms in open_forms.values():
                forms.sort(key=worth, reverse=True)
        options = [Option(one.name, capitalised(one.name), detail=one.gives) for one in open_feats]
        feat = FEATS[(yield from self._one_of(question, options))]
        forms = open_forms[feat.name]
        forms.sort(key=lambda form: form in suggested, reverse=True)
        self.who.feats.append((yield from self._which(f"Which {feat.takes}?", forms)))

    def _which(self, question: str, forms: Sequence[str]) -> Play[str]:
        options = [Option(form, skills.shown(feats.subject_of(form))) for form in forms]
        return self._one_of(question, options)

    def refit_weapon_feats(self, sold: Collection[str]) -> Play[None]:
        """Let a feat for a kind of weapon that has been sold go to another."""
        for at, taken in enumerate(self.who.feats):
            feat = feats.feat_of(taken)
            if feats.subject_of(taken) in sold and (forms := self._open_forms(feat)):
                self.who.feats[at] = yield from self._which(f"Which weapon for {feat.name}?", forms)

    def add_spell(self) -> Play[None]:
        known = spellbook.known_spells(self.content, self.who)
        spells = spellbook.learnable(self.content, self.who)
        spells.sort(key=lambda spell: merits.spell_worth(spell, known), reverse=True)
        options = [
            Option(spell.key, spell.name, detail=f"level {spell.level}, {spell.effect}")
            for spell in spells
        ]
        if options:
            self.who.learned.append((yield from self._one_of("Your new spell?", options)))

    def add_style(self) -> Play[None]:
        options = [
            Option(style, capitalised(style), detail=f"{first} now, and {later} at level 6")
            for style, (first, later) in STYLES.items()
        ]
        if not merits.main_weapon(self.content, self.who).ranged:
            options.reverse()
        self.who.talents.append((yield from self._one_of("Your combat style?", options)))

    def add_special_ability(self) -> Play[None]:
        options = [
            Option(ability, capitalised(ability), detail=FEATURE_WORDS[ability])
            for ability in _SPECIAL_ABILITIES
            if ability not in self.who.talents
        ]
        chosen = yield from self._one_of("Your special ability?", [*options, _A_FEAT])
        if chosen == _A_FEAT.key:
            yield from self.add_feat("Which feat?")
        else:
            self.who.talents.append(chosen)

    def add_enemy(self, suggested: Sequence[str] = ()) -> Play[None]:
        types = dict.fromkeys([*suggested, *self.content.creature_types])
        options = [
            Option(name, capitalised(name)) for name in types if name not in self.who.enemies
        ]
        if options:
            enemy = yield from self._one_of("Your favoured enemy?", options)
            self.who.enemies.append(enemy)

    def add_ability_point(self) -> Play[None]:
        scores = self.who.scores
        # An odd score is one point from a better modifier, so those come first.
        names = sorted(scores, key=lambda name: (scores[name] % 2, scores[name]), reverse=True)
        options = [
            Option(name, skills.shown(name), detail=f"{scores[name]} to {scores[name] + 1}")
            for name in names
            if scores[name] < MOST_SCORE
        ]
        if options:
            ability = yield from self._one_of("Which ability gains a point?", options)
            scores[ability] += 1

    def _open_forms(self, feat: Feat) -> list[str]:
        """The forms in which the character could take a feat: one for each weapon or skill."""
        who = self.who
        if feat.takes == "weapon":
            subjects = [weapon.kind for weapon in equipment.weapons(self.content, who)]
        elif feat.takes == "skill":
            subjects = [*who.ranks, *skills.SKILLS]
        else:
            subjects = [""]
        forms = [feats.written(feat.name, subject) for subject in dict.fromkeys(subjects)]
        untaken = [form for form in forms if feat.repeatable or form not in who.feats]
        if feat.needs == feats.NOTHING:
            return untaken
        return [form for form in untaken if not any(prerequisites.unmet(who, form))]

    def _one_of(self, question: str, options: Sequence[Option]) -> Play[str]:
        """The key of one of some options, which come best first."""
        if len(options) == 1 or not self.who.is_hero:
            return options[0].key
        ranked = [replace(option, worth=1 / rank) for rank, option in enumerate(options, 1)]
        # "More..." takes a line itself, so it would be no saving in place of one option.
        if len(ranked) > _SHORT_LIST + 1:
            shown, rest = [*ranked[:_SHORT_LIST], _MORE], ranked[_SHORT_LIST:]
            # An answer in a save still fits if its option has since moved down the list.
            chosen = yield Choose(question, shown, self.menu_kind, unlisted=lambda: rest)
            assert isinstance(chosen, Option)
            if chosen.key != _MORE.key:
                return chosen.key
        chosen = yield from choose(question, ranked, self.menu_kind)
        return chosen.key
