import pytest

from rules.base.terms import Commodity, Degree
from rules.derived.settlement_figures import is_cut_off
from rules.embeds.topics import topic_pages
from rules.engine.tracks import storage
from rules.files.campaign_export import export
from rules.files.house_rules_change import ChangeRules, rules_file
from rules.founding.draft import BeginDraft, PickForDraft
from rules.founding.new_kingdom import FoundFromDraft
from rules.gm.events import StartEvent
from rules.house.effect_vocabulary import OPEN_CALLS, OPEN_CONDITIONS
from rules.house.settings import preset_rules, settings_of, value_options
from rules.house.validation import PRESETS
from rules.model.orders import Order
from rules.model.progress import TakenFeat
from rules.orders.perform import Perform
from tests.support.events import face
from tests.support.house_rules import DOC, HARBOR, OWN_CONTENT, mistakes, uploading
from tests.support.imports import imported
from tests.support.kingdoms import CAPITAL, RULER, Scenario, a_kingdom, pages_of
from tests.support.land import bonus_on, page_text, said
from tests.support.settlements import build, builders, capital, layout, stand


def setting(name, value):
    return ChangeRules(setting=name, value=value)


def playing(file, game=None):
    game = game or a_kingdom()
    game.play(uploading(file))
    return game


def test_the_harbor_in_the_docs_is_built_and_does_what_it_says():
    game = builders(4, water="north east south west", unrest=3)
    assert game.play(uploading(HARBOR)).explained() == [
        "New structure: Harbor",
        "Changed structure, Waterfront: upgrade_from",
    ]

    build(game, "Harbor", "A1-A2")

    assert layout(game) == {"A1+A2": "harbor"}
    assert (game.kingdom.rp, game.kingdom.unrest, storage(game.realm, Commodity.FOOD)) == (75, 2, 6)
    assert not is_cut_off(game.realm, capital(game))
    assert "Upgrades to: Waterfront" in page_text(topic_pages(game.realm, "Harbor"))
    game.describe(CAPITAL, "river")
    assert "Oakhold's Harbor" in page_text(pages_of(game.do("go-fishing")))


def test_the_other_entries_in_the_docs_are_played():
    game = playing(OWN_CONTENT, Scenario().describe("4.4"))
    game.play(BeginDraft("Greenmarch", "4.4", "Oakhold"))
    game.play(PickForDraft("charter", ("exile",)))
    game.play(PickForDraft("government", ("admiralty",)))
    game.play(FoundFromDraft())
    game.next_turn()
    assert bonus_on(game, "boating") == bonus_on(game, "trade") + 1

    game.do_at(Degree.SUCCESS, "Hold a Fair")
    assert game.kingdom.commodities[Commodity.LUXURIES] == 1
    assert "used its Civic activity" in game.refuses("hold-a-fair")

    face(stand(game, "houses", "E1"), "great-fire", Degree.CRITICAL_FAILURE)
    assert capital(game).rubble == ["E1"]


def test_a_gms_own_activity_can_be_aimed_at_a_claimed_hex():
    game = playing('activities.survey = { name = "Survey", step = "region", procedures = ["own-hex"] }')
    assert game.do("survey").report.title == "Survey: Oakhold (4.4)"
    assert "needs a claimed hex" in game.refuses("survey", hex="4.5")


def test_the_capital_can_move_to_a_gms_own_seat_of_government():
    game = playing('structures.moot = { name = "Moot", seat = true }', builders(players=True))
    stand(game.hold("4.5").settle("4.5", "Elmford"), "moot", "E1", at="4.5")
    game.do_at(Degree.SUCCESS, "relocate-capital", leader="ruler")
    assert game.kingdom.capital == "4.5"


def test_the_docs_have_every_setting_with_its_values_and_every_named_effect():
    for preset in PRESETS:
        for key, found in settings_of(preset_rules(preset)).items():
            section, *_, field = key.split(".")
            table = DOC.partition(f"### `[{section}")[2].partition("\n#")[0]
            row = next(line for line in table.splitlines() if line.startswith(f"| `{field}` | {found.about}"))
            assert f"`{found.text}`" in row or f"{key.partition('.')[2]} = {found.text}" in table
    assert all(f"| `{name}` |" in DOC for name in (*OPEN_CALLS, *OPEN_CONDITIONS))


def test_a_preset_lists_what_it_changes_and_keeps_the_tables_own_rules():
    game = playing(HARBOR)
    told = said(game.play(ChangeRules("published")))

    assert "Preset house → published" in told
    assert "City · The kingdom level to grow into this type: 7 → 9" in told
    assert "keeps 2 changes of its own" in told
    assert "# The Waterfront" in rules_file(game.realm).decode()
    game.play(ChangeRules("vk"))
    assert "# The Waterfront" in rules_file(game.realm).decode()
    assert (game.realm.rules.preset, game.realm.rules.structures["harbor"].dc) == ("vk", 19)


def test_a_file_replaces_the_tables_own_rules_and_keeps_the_preset_unless_it_names_one():
    game = playing("tables.anarchy = 15", playing(OWN_CONTENT))
    assert (game.realm.rules.preset, "exile" in game.realm.rules.charters) == ("published", False)
    assert playing("", game).realm.rules == preset_rules("published")
    assert playing('preset = "house"', game).realm.rules == preset_rules("house")


@pytest.mark.parametrize(
    ("name", "value", "key", "text"),
    [
        ("farmland", "Consumption", "settings.farmland", '"consumption"'),
        ("settings.strict_order", "Yes", "settings.strict_order", "true"),
        ("city level", " 8 ", "settlement_types.city.level", "8"),
        ("feat levels", "2 4, 6", "advancement.feat_levels", "[2, 4, 6]"),
        ("unrest_penalty", "2 = 1, 10 = 2", "tables.unrest_penalty", "{ 2 = 1, 10 = 2 }"),
        ("event_rules.xp", "{ −1 = 5, 0 = 9 }", "event_rules.xp", "{ -1 = 5, 0 = 9 }"),
        ("town.population", 'a "few" hundred', "settlement_types.town.population", r'"a \"few\" hundred"'),
    ],
)
def test_one_setting_is_read_as_typed_and_default_takes_it_back(name, value, key, text):
    game = playing(HARBOR)
    before = game.realm.rules

    game.play(setting(name, value))
    assert settings_of(game.realm.rules)[key].text == text
    game.play(setting(name, "default"))
    assert game.realm.rules == before


def test_every_suggested_value_can_be_set():
    rules = preset_rules("house")
    for found in settings_of(rules).values():
        for option in value_options(rules, found)[1:-1]:
            game = Scenario()
            game.play(setting(found.key, option.key))
            assert settings_of(game.realm.rules)[found.key].text.strip('"') == option.key


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("anarky level", "3", "Did you mean"),
        ("anarchy", "", "both a setting and its value"),
        ("", "3", "both a setting and its value"),
        ("anarchy", "lots", "takes a whole number from 1 to 100, such as 20"),
        ("anarchy", "0", "tables.anarchy: it must be a whole number from 1 to 100"),
        ("anarchy", "20", "changes nothing"),
        ("size_modifier", "never", "Choose both, dc or penalty"),
        ("control_dc", "14, 15", "takes 20 to 30 entries"),
    ],
)
def test_a_wrong_setting_or_value_is_refused(name, value, cause):
    assert cause in a_kingdom().refusal(setting(name, value))


def test_only_the_gm_changes_the_rules():
    assert "GM" in a_kingdom(players=True).refusal(ChangeRules("vk"), RULER)


def test_less_storage_spills_at_once():
    game = builders()
    assert "Food 4 → 2" in said(game.play(setting("territory.storage", "2")))


@pytest.mark.parametrize("file", ["", 'preset = "vk"', HARBOR, OWN_CONTENT], ids=["none", "vk", "harbor", "content"])
def test_the_attached_file_and_an_export_each_carry_the_rules_to_another_table(file):
    game = a_kingdom().house_rules(file)
    other = Scenario().house_rules('preset = "published"\ntables.anarchy = 3')

    assert playing(rules_file(game.realm), other).realm.rules == game.realm.rules
    assert imported(export(game.realm)).campaign == game.campaign


def test_each_line_of_the_starter_file_holds_the_value_in_force():
    realm = a_kingdom().house_rules('preset = "vk"').realm
    uncommented = "\n".join(
        line[2:] if " = " in line and line[0] == "#" else line for line in rules_file(realm).decode().split("\n")
    )
    assert Scenario().house_rules(uncommented).realm.rules == realm.rules


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    file = 'charters.cafe.name = "Café"\r\ntables.anarchy = 15\r\n'.encode(encoding)
    assert playing(file).realm.rules.charters["cafe"].name == "Café"


def test_a_name_may_hold_a_no_break_space_or_an_emoji():
    name = "Deep\u00a0Harbor 🏴\u200d☠️"
    assert playing(f'structures.deep.name = "{name}"').realm.rules.structures["deep"].name == name


class TestSomethingInPlay:
    def test_a_standing_structure_cannot_go_or_change_size_but_can_change_otherwise(self):
        game = stand(playing(HARBOR), "harbor", "A1+A2")
        game.describe("2.2", secret="ruins:harbor")

        assert "Harbor is a feature of 2.2 and is in Oakhold, so it can't be left out" in mistakes("", game)
        assert "its lots can't change" in mistakes(HARBOR.replace("lots = 2", "lots = 4"), game)
        assert playing(HARBOR.replace("dc = 19", "dc = 20"), game).realm.rules.structures["harbor"].dc == 20

    def test_each_orphan_is_named_at_once(self):
        game = playing(OWN_CONTENT)
        game.kingdom.charter, game.kingdom.government = "exile", "admiralty"
        game.kingdom.progress.feats.append(TakenFeat("seafarers"))
        game.play(Perform(Order("hold-a-fair")))
        game.play(StartEvent("great-fire"))

        refusal = mistakes("", game)

        for orphan in (
            "charter Exile",
            "government Admiralty",
            "feat Seafarers",
            "Fair was taken",
            "Fire is under way",
        ):
            assert orphan in refusal

    def test_the_kingdoms_level_must_stay_in_the_table_of_dcs(self):
        game = playing(f"tables.control_dc = {[20] * 25}")
        game.kingdom.level = 23
        assert "level is 23" in mistakes("", game)

    def test_what_is_not_in_play_can_go(self):
        assert "Removed structure: Harbor" in said(playing(HARBOR).play(uploading("")))


def test_an_event_that_queues_itself_twice_stops_multiplying():
    twice = '{ do = "event", name = "rats" }, ' * 2
    game = playing(f'events.rats = {{ name = "Rats", skill = "defense", on_arrival = [{twice}] }}')
    game.play(StartEvent("rats"))
    for _ in range(6):
        game.next_turn()
    assert len(game.kingdom.events.queued) == 25


def test_changing_a_setting_keeps_the_files_comments_and_takes_no_text_for_one():
    lines = [
        '# The duke\'s "secret"',
        'charters.a.name = "No. \\"#1\\""  # first',
        "charters.a.summary = '''it's",
        "# not a comment'''",
        "charters.b.name = 'Say \"#2'",
        'charters.b.summary = """a "#3" \\""" ""#4"""" # last',
    ]
    game = playing("\n".join(lines))
    charters = game.realm.rules.charters
    for value in ("15", "16"):
        game.play(ChangeRules(setting="anarchy", value=value))

    assert game.campaign.house_rules.overrides.startswith(f"{lines[0]}\n# first\n# last\n\n[")
    assert (game.realm.rules.charters, game.realm.rules.tables.anarchy) == (charters, 16)
