"""Whatever is typed, each parser that the project wrote gives a sound result or a refusal, and never crashes."""

import random
import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from zoneinfo import ZoneInfo

import msgspec
import pytest

from bot.schedule.days import LONGEST_DAYS, read_end_of_day
from bot.schedule.recurrence import DAY, Rhythm
from bot.schedule.schedule_text import read_schedule, rhythm_text
from bot.schedule.zones import read_zone, zones_like
from rules.activities.commerce import read_amount
from rules.base.dice import Dice
from rules.base.limits import MAX_HEXES
from rules.base.name_matching import clean_name, match_each
from rules.base.refusal import Refusal
from rules.base.terms import Side
from rules.derived.blocks_and_lots import all_lots
from rules.derived.hex_lookup import find_hex, read_hexes
from rules.engine.effect_text import describe_effects
from rules.engine.held_modifiers import modifier_text
from rules.files.campaign_validation import is_sound
from rules.files.house_rules_change import ChangeRules
from rules.gm.calendar import read_calendar, read_deadline
from rules.gm.hexes import DescribeHexes
from rules.gm.typed_effects import read_bonus, read_shift
from rules.gm.typed_events import read_outcome
from rules.house.settings import find_setting, read_value, settings_of
from rules.model.calendar import Calendar
from rules.model.effects import Gain, Lose
from rules.model.events import StoryOutcome
from rules.model.hex_grid import HexGrid
from rules.model.hex_numbering import MAX_COORDINATE
from rules.settlements.lot_addresses import find_lot, read_address, read_sides
from tests.support.kingdoms import a_kingdom
from tests.support.settlements import capital, stand

TRIES = 800
NOW = int(datetime(2026, 1, 31, 23, 30, tzinfo=UTC).timestamp())
# Digits of other scripts, letters that change length with their case, and more digits than `int` will read.
ODD = [*" ,.:;-–…·/()[]{}\\\"'`+&=\n\t\0٣²½ßİﬁ🏰\u200d\u3164\ufdfa", "", "0", "00", "9999999999", "9" * 4400, "none"]
ODD += ["[" * 2000, "{a=" * 1500, " " * 3000, "(" * 3000]
GAME = stand(a_kingdom().describe("5.5", name="East, West"), "town-hall", "E1+E3")
REALM = GAME.realm


def hexes(typed):
    found = read_hexes(REALM, typed, False)
    assert 0 < len(found) == len(set(found)) <= MAX_HEXES
    assert all(max(HexGrid().position(hex_id)) <= MAX_COORDINATE for hex_id in found)
    assert all(re.fullmatch(r"[0-9]+\.[0-9]+", hex_id) for hex_id in found)


def one_hex(typed):
    assert find_hex(REALM, typed) in REALM.hexes


def lot(typed):
    assert find_lot(REALM, capital(GAME), typed) in all_lots(capital(GAME))


def address(typed):
    assert all(re.fullmatch("[2-9]?[A-I][1-4]?", part) for part in read_address(typed).lots)


def sides(typed):
    assert set(read_sides(typed)) <= set(Side)


def shift(typed):
    effect = read_shift(typed)
    assert msgspec.json.decode(msgspec.json.encode(effect), type=Gain | Lose) == effect
    assert Dice(lambda faces: faces).amount(effect.amount, 4).total > 0
    assert describe_effects(REALM, (effect,))


def outcome(typed):
    read = read_outcome(REALM, typed)
    assert msgspec.json.decode(msgspec.json.encode(read), type=StoryOutcome) == read


def date(typed):
    calendar = read_calendar(REALM, typed)
    assert calendar is None or is_sound(calendar, REALM)


def deadline(typed):
    game = a_kingdom()
    game.campaign.calendar = Calendar(1, 2, 1204)
    assert is_sound(read_deadline(game.realm, typed), REALM)


def house_dice(typed):
    amount = msgspec.json.encode(typed).decode()
    toml = f'[activities.rest-and-relax.outcomes]\nsuccess = [{{ do = "gain", track = "rp", amount = {amount} }}]'
    game = a_kingdom()
    game.play(ChangeRules("", toml))
    (effect,) = game.realm.rules.activities["rest-and-relax"].outcomes.success
    assert 0 < Dice(lambda faces: faces).amount(effect.amount, 12, 4).total <= 10_000


def bonus(typed):
    assert modifier_text(REALM, read_bonus(REALM, typed))


def features(typed):
    game = a_kingdom()
    game.play(DescribeHexes("4.5", add=typed, hostile=True))
    assert game.realm.hexes["4.5"].is_dangerous


def amount(typed):
    assert 1 <= read_amount(typed, 4) <= 4


def setting(typed):
    assert find_setting(REALM.rules, typed).key in settings_of(REALM.rules)


def value(typed):
    key = ("hex_xp", "strict_order", "tables.control_dc", "farmland", "anarchy")[len(typed) % 5]
    assert read_value(find_setting(REALM.rules, key), typed) is not None


def schedule(typed):
    rhythm = read_schedule(typed[:100], "", "Europe/Berlin", NOW)
    first, second = islice(rhythm.times_after(NOW), 2)
    assert NOW < first < second <= first + (LONGEST_DAYS + 7) * DAY
    assert 0 < rhythm.notice < second - first
    assert msgspec.json.decode(msgspec.json.encode(rhythm), type=Rhythm) == rhythm
    assert rhythm_text(rhythm).startswith("Every ")


def day(typed):
    assert NOW < read_end_of_day(typed[:100], "Europe/Berlin", NOW) <= NOW + (LONGEST_DAYS + 1) * DAY


def zone(typed):
    assert zones_like(typed, NOW)
    assert ZoneInfo(read_zone(typed, NOW))


def names(typed):
    assert set(match_each(typed, {"a": "Oak, Old", "b": "Oak Hold", "c": "🏰"}, "thing")) <= set("abc")


def new_name(typed):
    name = clean_name(typed)
    assert clean_name(name) == name


HEXES = [
    "4.5",
    "4,5",
    "1.1..3.3",
    "3.8 · plains · 35% 4.8",
    "Oakhold",
    "East, West (5.5)",
    "4.1 to 4.3; 999.999",
    "4 5",
]
LOTS = ["E1", "E1–E3", "block E", "E1 of grid 2", "north of grid 2", "2A1 east", "town hall", "E1: Town Hall · 45%"]
# Each parser, with text that it takes. The fuzzer splices and mangles these.
SAMPLES = {
    hexes: HEXES,
    one_hex: HEXES,
    lot: LOTS,
    address: LOTS,
    sides: ["north east", "n, s", "all", "none"],
    shift: ["+2 luxuries", "-1d4 unrest", "lose 1 any ruin", "gain d6 rp", "9d99 xp"],
    outcome: ['-1d4 unrest, +2 food "They leave."', "+1,000 xp and 2d6+1 rp", "+30xp -1 crime"],
    date: ["March 1204", "15th of mar, 1204 AR", "1204-03", "3/1204"],
    deadline: ["the bridge by turn 12", "Peace by March 1205", "a wall by in 3 turns", "tribute by june"],
    house_dice: ["1d4", "2d6+1", "2rd", "2n", "99d99+99"],
    bonus: ["+1 trade", "-2 status to quell unrest", "+1 resource dice", "1 item bonus on all checks"],
    features: [
        "road, river",
        "resource:ore",
        "ruins:Tavern, Dive",
        "danger level:3",
        "water borders 2",
        "landmark:Oak",
    ],
    amount: ["1", " 4 "],
    setting: ["farmland", "settings.hex_xp", "city level"],
    value: ["0 = 10, 5 = 1", "true", "14, 15", "food", "20"],
    schedule: [
        *("Friday 19:00", "mon-wed 7.30pm EST", "every 3 days 18h", "every other Sunday noon", "daily 9am"),
        *("first and last Friday of the month 19:00", "1st, 31st every 12 months midnight"),
    ],
    day: ["15 Aug", "2026-08-15", "Feb 29th 2028", "next Sunday", "tomorrow", "2 weeks", "in a day"],
    zone: ["Europe/Berlin", "Eastern Time", "IST", "05:00", "7pm", "São Paulo"],
    names: ["oak, old", "hold", "🏰, Oak Hold · 35%"],
    new_name: ["Old Oak", "a `/map` b"],
}
FEWER_TRIES = {house_dice: 40, zone: 250}  # for those that read a whole rulebook, or every zone


def mangled(chance, samples):
    pieces = re.findall(r"\d+|[^\W\d]+|.", chance.choice(samples))
    for _ in range(chance.choice((0, 1, 1, 2, 3, 6))):
        other = re.findall(r"\d+|[^\W\d]+|.", chance.choice(samples))
        new = chance.choice((ODD, other, [str(chance.randrange(70))], ["".join(other)], ["".join(other) * 300]))
        at = chance.randint(0, len(pieces))
        pieces[at : at + chance.randint(0, 1)] = [chance.choice(new)]
    return "".join(pieces)[:6000]


@pytest.mark.parametrize("parser", SAMPLES, ids=lambda parser: parser.__name__)
def test_any_text_is_read_soundly_or_refused(parser):
    chance, tries, read = random.Random(parser.__name__), FEWER_TRIES.get(parser, TRIES), 0
    for _ in range(tries):
        typed = mangled(chance, SAMPLES[parser])
        try:
            with suppress(Refusal):
                parser(typed)
                read += 1
        except Exception as error:
            error.add_note(f"Typed: {typed[:300]!r}")
            raise
    assert tries // 20 < read < tries
