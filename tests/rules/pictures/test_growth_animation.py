import io
import random
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageSequence
from PIL.ImageFilter import MinFilter

from rules.base.terms import SettlementType, Terrain
from rules.model.annals import Annal, Town
from rules.model.hexes import Hex
from rules.pictures import growth_animation
from rules.pictures.gif import LAST_SCENE_MS, SCENE_MS, STEP_MS
from rules.pictures.growth_animation import MOST_SCENES, draw_growth
from tests.support.kingdoms import a_kingdom


def scenes(realm):
    """What stays on the screen for each turn, and how long each turn takes."""
    pictures, times = [], [0]
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(draw_growth(realm)))):
        times[-1] += frame.info["duration"]
        if frame.info["duration"] > STEP_MS:
            pictures.append(frame.convert("RGB"))
            times.append(0)
    return pictures, times[:-1]


def look_the_same(one, other):
    """But for hairlines: a border's edge is smoothed a quarter of a pixel differently once its end is mitred anew."""
    difference = ImageChops.difference(one, other).convert("L")
    return difference.getextrema()[1] < 256 / 4 and not difference.filter(MinFilter(3)).getbbox()


def with_history(*turns):
    """A kingdom that now holds just its capital, 4.4, and whose past turns had these changes."""
    game = a_kingdom()
    game.kingdom.annals = tuple(Annal(number, 1, 0, 1, capital="4.4", **turn) for number, turn in enumerate(turns))
    game.kingdom.turn.number = len(turns)
    return game


def random_history(seed, rows, columns):
    """Land and towns come and go anywhere, up to the picture's edge."""
    chance, places = random.Random(seed), [f"{row}.{column}" for row in range(rows) for column in range(columns)]
    turns = []
    for _ in range(5):
        town = Town("Long name"[: chance.randint(1, 9)], chance.choice(list(SettlementType)))
        towns = {chance.choice(places[:4]): town, chance.choice(places): town, chance.choice(places[:4]): None}
        turns.append({"joined": chance.sample(places, 4), "left": chance.sample(places, 6), "towns": towns})
    game = with_history(*turns)
    game.campaign.hexes |= {hex_id: Hex((chance.choice(list(Terrain)),)) for hex_id in places}
    return game


@pytest.mark.parametrize(("seed", "rows", "columns"), [(1, 3, 3), (2, 5, 6), (3, 9, 11), (4, 12, 30)])
def test_painting_only_what_changed_looks_the_same_as_painting_it_all(seed, rows, columns, monkeypatch):
    realm = random_history(seed, rows, columns).realm
    patched, _ = scenes(realm)
    monkeypatch.setattr(growth_animation, "_changed_boxes", lambda bare, *_: [(0, 0, *bare.image.size)])
    whole, _ = scenes(realm)

    assert len(patched) == 6
    assert all(map(look_the_same, patched, whole))


def test_land_and_a_town_show_while_they_are_held_and_each_turn_has_its_heading():
    village = {"4.5": Town("Eastby", SettlementType.VILLAGE)}
    turns = {"joined": ("4.4",)}, {"joined": ("4.5",)}, {"towns": village}, {"left": ("4.5",), "towns": {"4.5": None}}
    pictures, _ = scenes(with_history(*turns).realm)
    alone, claimed, settled, lost, _ = (picture.crop((0, 55, *picture.size)) for picture in pictures)

    land, town = ImageChops.difference(alone, claimed).getbbox(), ImageChops.difference(claimed, settled).getbbox()
    assert land[0] < town[0] < town[2] < land[2] < land[0] + alone.width / 3
    assert (town[0] + town[2]) / 2 > alone.width / 2  # the capital is in the west
    assert look_the_same(lost, alone)
    assert all(ImageChops.difference(*pair).crop((400, 0, 800, 50)).getbbox() for pair in pairwise(pictures))


def test_turns_keep_an_even_pace_and_the_present_lingers():
    _, times = scenes(with_history({"joined": ("4.4",)}, {"joined": ("4.5", "4.2")}).realm)
    assert times[:2] == [SCENE_MS, SCENE_MS]
    assert times[2] >= LAST_SCENE_MS


def test_a_new_kingdom_has_one_scene_and_a_long_history_is_sampled():
    assert len(scenes(a_kingdom().realm)[0]) == 1
    assert len(scenes(with_history({"joined": ("4.4",)}, *[{}] * 60).realm)[0]) == MOST_SCENES
