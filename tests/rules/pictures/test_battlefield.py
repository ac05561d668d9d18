import io

from PIL import Image

from rules.model.armies import Garrison
from rules.pictures.battlefield import draw_battlefield
from tests.support.battles import Field, ours, theirs
from tests.support.kingdoms import a_kingdom


def test_each_state_looks_different_in_grey_and_the_picture_keeps_its_size():
    realm, pictures = a_kingdom().realm, []
    states = [{}, {"hp": 3}, {"hp": 0}, {"distant": True}, {"routed": True}, {"shaken": 1}, {"fort": None}]
    for state in [*states, {"fort": None, "engaged": (0,)}]:
        field = Field(ours("W" * 40), ours("Engines", "siege"), theirs(garrison=Garrison("fort", "wooden-wall")))
        for name, value in state.items():
            setattr(field["Foe"], name, value)
        pictures.append(Image.open(io.BytesIO(draw_battlefield(realm, field.battle))).convert("L"))
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)
    assert len({picture.size for picture in pictures}) == 1
