from random import Random

import pytest
from PIL import ExifTags, Image, ImageChops, ImageStat

from rules.base.limits import MAX_FILE_BYTES
from rules.base.refusal import Refusal
from rules.pictures.picture_file import open_picture
from tests.support.painted_maps import paint_map, saved

KINDS = ("PNG", "JPEG", "WEBP")
SIZE, RED, BLUE, WHITE = (300, 200), (255, 0, 0), (0, 0, 255), (255, 255, 255)
MAP = paint_map(rows=4, columns=5, hex_size=50)


def colour_at(data, place=(10, 10)):
    return pytest.approx(open_picture(data).image.getpixel(place), abs=4)


def test_a_picture_of_ordinary_size_is_opened_unchanged():
    opened = open_picture(MAP.file())

    assert (opened.size, opened.image.tobytes()) == (MAP.image.size, MAP.image.tobytes())


@pytest.mark.parametrize("kind", KINDS)
def test_a_large_picture_is_scaled_down_and_keeps_its_own_size(kind):
    opened = open_picture(saved(Image.new("RGB", (1203, 901), RED), kind), most_pixels=50_000)

    assert (opened.size, opened.image.size, opened.image.mode) == ((1203, 901), (258, 193), "RGB")
    assert opened.image.getpixel((257, 192)) == pytest.approx(RED, abs=4)


def test_scaling_down_moves_nothing():
    whole = paint_map().image
    scaled = open_picture(saved(whole, compress_level=0), most_pixels=300_000).image

    expected = whole.resize(scaled.size, Image.Resampling.LANCZOS)

    def error(across, down):
        return sum(ImageStat.Stat(ImageChops.difference(scaled, ImageChops.offset(expected, across, down))).mean)

    assert error(0, 0) < min(error(*shift) for shift in ((1, 0), (-1, 0), (0, 1), (0, -1))) / 2


@pytest.mark.parametrize("kind", KINDS)
def test_a_photo_taken_sideways_is_turned_upright(kind):
    image, exif = Image.new("RGB", SIZE, BLUE), Image.Exif()
    image.paste(RED, (0, 0, 50, 50))
    exif[ExifTags.Base.Orientation] = 6
    data = saved(image, kind, exif=exif)

    assert open_picture(data).size == open_picture(data).image.size == (200, 300)
    assert colour_at(data, (190, 10)) == RED


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        pytest.param(saved(Image.new("RGBA", SIZE, (0, 0, 0, 0))), WHITE, id="clear"),
        pytest.param(saved(Image.new("RGBA", SIZE, (0, 0, 0, 0)), "WEBP"), WHITE, id="clear WebP"),
        pytest.param(saved(Image.new("LA", SIZE, (0, 128))), (127, 127, 127), id="half clear grey"),
        pytest.param(saved(Image.new("P", SIZE, RED)), RED, id="palette"),
        pytest.param(saved(Image.new("P", SIZE, RED), transparency=0), WHITE, id="clear palette"),
        pytest.param(saved(Image.new("1", SIZE, 1)), WHITE, id="one bit"),
        pytest.param(saved(Image.new("I;16", SIZE, 0x8080)), (128, 128, 128), id="16 bits"),
        pytest.param(saved(Image.new("I;16", SIZE, 0x8080), transparency=0), (128, 128, 128), id="16 bits with a key"),
        pytest.param(saved(Image.new("CMYK", SIZE, (0, 255, 255, 0)), "JPEG"), (232, 31, 42), id="CMYK, as printed"),
    ],
)
def test_every_kind_of_pixel_becomes_a_colour_on_white(data, colour):
    assert colour_at(data) == colour


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    first, second = (Image.new("RGB", SIZE, colour) for colour in (RED, BLUE))

    assert colour_at(saved(first, kind, save_all=True, append_images=[second])) == RED


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_cut_short_is_refused(kind):
    data = MAP.file(kind)

    with pytest.raises(Refusal, match="damaged"):
        open_picture(data[: len(data) // 2])


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_a_file_with_damaged_headers_is_opened_or_refused(kind):
    random, exif, refused = Random(0), Image.Exif(), 0
    exif[ExifTags.Base.Orientation] = 6
    whole = saved(MAP.image, kind, exif=exif)
    for _ in range(150):
        data = bytearray(whole)
        data[random.randrange(-40, 90)] = random.randrange(256)
        try:
            assert open_picture(bytes(data)).image.mode == "RGB"
        except Refusal:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "data", [b"", b"row,column,terrain", saved(MAP.image, "GIF"), saved(MAP.image, "TIFF")], ids=len
)
def test_a_file_of_another_kind_is_refused(data):
    with pytest.raises(Refusal, match="isn't a PNG, JPEG or WebP"):
        open_picture(data)


@pytest.mark.parametrize(
    ("size", "reason"),
    [
        ((6000, 5001), "too large, at 6,000 × 5,001"),
        ((20_001, 100), "too large, at 20,001 × 100"),
        ((14_000, 14_000), "too large. .* 30 megapixels"),
        ((500, 99), "too small for a map, at 500 × 99"),
    ],
)
def test_a_picture_is_refused_for_its_size_from_its_header_alone(size, reason):
    data = saved(Image.new("L", (8, 8)), "JPEG")
    at = data.index(b"\xff\xc0") + 5  # the height and width in the frame's header

    with pytest.raises(Refusal, match=reason):
        open_picture(data[:at] + size[1].to_bytes(2) + size[0].to_bytes(2) + data[at + 4 :])


def test_a_file_over_the_upload_limit_is_refused():
    with pytest.raises(Refusal, match="over 10 MB"):
        open_picture(MAP.file().ljust(MAX_FILE_BYTES + 1))
