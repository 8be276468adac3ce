"""Choosing a feat, a favoured enemy or an ability point, for a new hero or at a new level."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from solo.model.options import Option
from solo.model.play import Play
from solo.model.requests import MenuKind, choose
from solo.systems.twelve_phases import equipment, feats, prerequisites, skills
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.feats import FEATS, Feat
from solo.systems.twelve_phases.sheet import MOST_SCORE, Sheet
from solo.text.english import capitalised

_SHORT_LIST = 9
_MORE = Option("more", "More...")


class Choices(Struct, frozen=True):
    """Puts a character's choices to the player, or for an ally takes the first of each."""

    content: Content
    who: Sheet
    menu_kind: MenuKind

    def add_feat(
        self, question: str, *, fighting_only: bool = False, suggested: Sequence[str] = ()
    ) -> Play[None]:
        """Those that are `suggested`, as a sheet would hold them, are listed first."""
        open_forms: dict[str, list[str]] = {}
        options = []
        for feat in dict.fromkeys([*map(feats.feat_of, suggested), *FEATS.values()]):
            if fighting_only and not feat.fighting:
                continue
            if forms := self._open_forms(feat, suggested):
                open_forms[feat.name] = forms
                options.append(Option(feat.name, capitalised(feat.name), detail=feat.gives))
        if not options:
            return
        name = yield from self._one_of(question, options)
        subjects = [Option(form, skills.shown(feats.subject_of(form))) for form in open_forms[name]]
        taken = yield from self._one_of(f"Which {FEATS[name].takes}?", subjects)
        self.who.feats.append(taken)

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

    def _open_forms(self, feat: Feat, suggested: Sequence[str]) -> list[str]:
        """The forms in which the character could take a feat: one for each weapon or skill."""
        who = self.who
        if feat.takes == "weapon":
            subjects = [weapon.kind for weapon in equipment.weapons(self.content, who)]
        elif feat.takes == "skill":
            subjects = [*who.ranks, *skills.SKILLS]
        else:
            subjects = [""]
        forms = [feats.written(feat.name, subject) for subject in dict.fromkeys(subjects)]
        forms.sort(key=lambda form: form in suggested, reverse=True)
        untaken = [form for form in forms if feat.repeatable or form not in who.feats]
        return [form for form in untaken if not any(prerequisites.unmet(who, form))]

    def _one_of(self, question: str, options: Sequence[Option]) -> Play[str]:
        """The key of one of some options, which come best first."""
        if len(options) == 1 or not self.who.is_hero:
            return options[0].key
        ranked = [replace(option, worth=1 / rank) for rank, option in enumerate(options, 1)]
        # "More..." takes a line itself, so it would be no saving in place of one option.
        if len(ranked) > _SHORT_LIST + 1:
            chosen = yield from choose(question, [*ranked[:_SHORT_LIST], _MORE], self.menu_kind)
            if chosen.key != _MORE.key:
                return chosen.key
        chosen = yield from choose(question, ranked, self.menu_kind)
        return chosen.key
