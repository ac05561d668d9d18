import io
from dataclasses import dataclass

import pytest
from PIL import Image, ImageChops

from rules.pictures import frame, urban_grid
from rules.pictures import map as map_module


@dataclass
class Drawn:
    """A picture, and what it was made of."""

    png: bytes
    body: Image.Image
    heading: frame.Heading
    legend: set[str]
    note: str

    @property
    def size(self):
        return Image.open(io.BytesIO(self.png)).size

    def colour_at(self, x, y):
        return "#{:02x}{:02x}{:02x}".format(*self.body.getpixel((round(x), round(y))))

    def difference(self, other):
        """The box around all that differs, or None."""
        return ImageChops.difference(self.body, other.body).getbbox()


@pytest.fixture
def drawn(monkeypatch):
    """`drawn(draw_map, realm)` draws for real, and keeps the parts that went onto the card."""
    parts = []

    def framed(body, heading, legend, note):
        parts[:] = body, heading, set(legend), note
        return frame.framed(body, heading, legend, note)

    for module in (urban_grid, map_module):
        monkeypatch.setattr(module, "framed", framed)
    return lambda draw, *args, **options: Drawn(draw(*args, **options), *parts)
