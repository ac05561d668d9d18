"""The GM changes the table's rules: by preset, by file, or one setting."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.base.name_matching import match
from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import counted
from rules.book import Rulebook, rulebook
from rules.book.secret_house_rules import STAND_IN_KEY, house_rules_for_players
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import secret_events
from rules.files.attachments import refuse_mistakes, text_of
from rules.files.campaign_dry_run import Unplayable, require_playable
from rules.files.campaign_validation import mistakes_in
from rules.house.differences import Difference, differences
from rules.house.entries_in_play import in_play_mistakes
from rules.house.setting_text import meaning_of
from rules.house.settings import DEFAULT, PACE, find_setting, preset_rules, read_value, settings_of, toml_text
from rules.house.toml_comments import rewritten
from rules.house.validation import PRESETS, UnreadableToml, parse_toml, rule_mistakes
from rules.model.campaign import HouseRules

_MOST_ANNOUNCED = 8  # with more differences than this, the players get only their count
_MISTAKES_LEAD = "The rules are unchanged: the new ones have"


class ChangeRules(Action, frozen=True, stored_as="ChangeRules"):
    """`file` replaces the table's own rules. A field left empty changes nothing, so a file alone keeps the preset."""

    preset: str = ""
    file: str | None = None
    setting: str = ""
    value: str = ""

    def apply(self, game: Game) -> None:
        before, old_text = game.rules, game.campaign.house_rules.overrides
        text = self._with_preset(old_text if self.file is None else self.file, before.preset)
        if self.setting or self.value:
            text = self._with_setting(text)
        game.report.title = "The table's rules change"
        after = _change_to(game, text)
        if not game.report.changes:
            raise NothingChanges(
                "That changes nothing: the rules are so already. `/gm rules` alone shows what is in force."
            )
        if after.preset != before.preset and (own := differences(preset_rules(after.preset), after)):
            game.note(f"The table keeps {counted(len(own), 'change')} of its own", "on top of the preset", secret=True)

    def _with_preset(self, text: str, current: str) -> str:
        changes = _parse_or_refuse(text)
        chosen = self.preset and match(self.preset, {name: name for name in PRESETS}, "preset")
        if "preset" not in changes:
            return text if (chosen or current) == PRESETS[0] else f'preset = "{chosen or current}"\n{text}'
        return rewritten(text, changes | {"preset": chosen}) if chosen and chosen != changes["preset"] else text

    def _with_setting(self, text: str) -> str:
        if not (self.setting and self.value.strip()):
            raise Refusal("Give both a setting and its value. Each is suggested as you type.")
        rules, changes = _valid_rulebook(text), _parse_or_refuse(text)
        setting = find_setting(rules, self.setting)
        _put(
            changes, setting.key, None if self.value.strip().casefold() == DEFAULT else read_value(setting, self.value)
        )
        return rewritten(text, changes)


def change_settings(game: Game, values: Mapping[str, object]) -> int:
    """Gives how many settings the report tells of. Each value is as TOML has it, or None to follow the preset."""
    if not values:
        return 0
    before, text = game.rules, game.campaign.house_rules.overrides
    changes = parse_toml(text)
    for key, value in values.items():
        _put(changes, key, value if key == PACE else None)
    # The table's own rules needn't repeat what its preset and its pace give.
    inherited = settings_of(_valid_rulebook(rewritten("", changes)))
    for key, value in values.items():
        if value is not None and toml_text(value) != inherited[key].text:
            _put(changes, key, value)
    if _valid_rulebook(text := rewritten(text, changes)) == game.rules:
        return 0
    told = {difference.what for difference in differences(before, _change_to(game, text))}
    return sum(meaning_of(setting) in told for setting in settings_of(before).values())


def _put(changes: dict[str, Any], key: str, value: object) -> None:
    """None takes the setting out, with any table that it leaves empty."""
    name, _, rest = key.partition(".")
    if rest:
        _put(changes.setdefault(name, {}), rest, value)
        if not changes[name]:
            del changes[name]
    elif value is None:
        changes.pop(name, None)
    else:
        changes[name] = value


def _change_to(game: Game, text: str) -> Rulebook:
    """Adopts the rules, and notes all that they change."""
    before, after, known_before = game.rules, _valid_rulebook(text), _rules_for_players(game)
    _adopt(game, HouseRules(text), after)
    if after.preset != before.preset:
        game.note_change("Preset", before.preset, after.preset, "")
    _announce(game, differences(before, after), differences(known_before, _rules_for_players(game)))
    _follow_rules(game, before)
    return after


def _follow_rules(game: Game, before: Rulebook) -> None:
    """Moves the stored figures that rest on a setting, and says what the table must now enter."""
    if not game.founded:
        return
    if shift := game.rules.tables.ruin_threshold - before.tables.ruin_threshold:
        for ruin, track in game.kingdom.ruins.items():
            was, track.threshold = track.threshold, max(1, track.threshold + shift)
            game.note_change(f"{ruin.label} threshold", was, track.threshold, "")
    if game.rules.leadership.own_bonuses and not before.leadership.own_bonuses:
        game.note("Each player enters their Leadership bonus", "with `/leader bonus`, where the GM gives NPCs' levels")
    if game.rules.settings.pace == "party" != before.settings.pace and game.kingdom.progress.party_level is None:
        game.note("This pace needs the party's level", "the GM gives it with `/gm set party-level`")


def _rules_for_players(realm: Realm) -> Rulebook:
    rules = rulebook(house_rules_for_players(realm.campaign.house_rules, secret_events(realm.campaign)))
    return replace(rules, events={key: event for key, event in rules.events.items() if key != STAND_IN_KEY})


def _announce(game: Game, found: list[Difference], public: list[Difference]) -> None:
    """Notes each difference. Players see only those in `public`, which leaves out the GM's secret events."""
    too_many = len(public) > _MOST_ANNOUNCED
    for difference in dict.fromkeys([*found, *public]):
        game.note(difference.what, difference.detail, secret=too_many or difference not in public)
    if too_many:
        game.note(f"{len(public)} rules change", "`/rules` has each topic as it is now played")


def read_rules_file(data: bytes) -> str:
    return text_of(data).replace("\r\n", "\n").replace("\r", "\n")


def rules_file(realm: Realm) -> bytes:
    """The table's own rules as TOML. If it has none, a template with every setting commented out."""
    text, preset = realm.campaign.house_rules.overrides, realm.rules.preset
    if parse_toml(text).keys() - {"preset"}:
        return (text if "preset" in parse_toml(text) else f'preset = "{preset}"\n{text}').encode()
    lines = [f'preset = "{preset}"', "", "# To change a setting, take away its # and give it another value."]
    for key, setting in settings_of(realm.rules).items():
        lines += ["", f"## {setting.about}", f"# {key} = {setting.text}"]
    return "\n".join([*lines, ""]).encode()


def _parse_or_refuse(text: str) -> dict[str, Any]:
    try:
        return parse_toml(text)
    except UnreadableToml as fault:
        raise Refusal(f"The rules are unchanged: {fault}") from None


def _valid_rulebook(text: str) -> Rulebook:
    refuse_mistakes(rule_mistakes(HouseRules(text)), _MISTAKES_LEAD)
    return rulebook(HouseRules(text))


def _adopt(game: Game, house_rules: HouseRules, rules: Rulebook) -> None:
    refuse_mistakes(in_play_mistakes(game, rules), _MISTAKES_LEAD)
    before = game.campaign
    game.replace_campaign(replace(before, house_rules=house_rules))
    if mistakes := mistakes_in(game.campaign):
        earlier = set(mistakes_in(before))
        refuse_mistakes([mistake for mistake in mistakes if mistake not in earlier], _MISTAKES_LEAD)
    try:
        require_playable(game.campaign)
    except Unplayable as unplayable:
        raise Refusal(
            f"The rules are unchanged: under the new ones, {unplayable.fault}. Settle what is open, and try again."
        ) from unplayable
