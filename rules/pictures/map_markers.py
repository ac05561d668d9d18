"""Paints what stands in each hex: settlements, and badges for features and dangers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rules.base.terms import SettlementType
from rules.model.hexes import FeatureKind, Hex
from rules.model.settlements import Settlement
from rules.pictures.badge_spots import clear_of_courses
from rules.pictures.feature_art import HOSTILE, MONSTERS, MORE, SECRET, SEEN_ONLY, Symbol, symbol_of
from rules.pictures.frame import icon
from rules.pictures.hexagon import SMALL
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.settlement_art import Skyline, crown

_DRAWN_AS_LAND = {FeatureKind.RIVER, FeatureKind.ROAD, FeatureKind.LAKE}
_DRAWN_ON_ART = {FeatureKind.ROAD}
_TOKEN_SIZE = 35
_ASIDE = ((33, -30), (-33, -30), (36, 0))


def paint_settlements(canvas: MapCanvas, settlements: Mapping[str, Settlement], capital: str | None) -> None:
    size = canvas.pixels(88 if canvas.hex_width < SMALL else 62)
    shown = [settlements[hex_id] for hex_id in canvas.shown(settlements)]
    for settlement in shown:
        canvas.stamp(
            icon(Skyline(settlement.type, settlement.freehold), size),
            settlement.hex,
            0,
            -8 if canvas.hex_width < SMALL else -4,
        )
    types = {settlement.type for settlement in shown if not settlement.freehold}
    canvas.legend |= {kind.label: partial(icon, Skyline(kind)) for kind in SettlementType if kind in types}
    if freehold := next((settlement for settlement in shown if settlement.freehold), None):
        canvas.legend["Freehold"] = partial(icon, Skyline(freehold.type, freehold=True))
    if capital in canvas.centres:
        canvas.legend["Capital"] = partial(icon, crown)


def paint_badges(
    canvas: MapCanvas,
    hexes: Mapping[str, Hex],
    settlements: Mapping[str, Settlement],
    tokens: Mapping[str, Sequence[Symbol]],
) -> None:
    """Armies' `tokens` take the first places in a hex, and are larger than its badges."""
    shown: set[Symbol] = set()
    for hex_id in canvas.shown(hexes):
        armies = tokens.get(hex_id, ())
        if symbols := [*armies, *_symbols(hexes[hex_id], hex_id in canvas.on_art)]:
            if hex_id in canvas.courses:
                places = clear_of_courses(canvas, hex_id, symbols, hex_id in settlements, bool(hexes[hex_id].name))
            else:
                places = canvas.arranged(symbols, MORE, hex_id in settlements)
            for symbol, size, spot in sorted(places, key=lambda place: place[0] in armies):
                least = canvas.pixels(_TOKEN_SIZE) if symbol in armies else 0
                canvas.stamp(icon(symbol, max(size, least)), hex_id, *spot)
                shown.add(symbol)
    _add_to_legend(canvas, shown)


def paint_tokens_aside(canvas: MapCanvas, tokens: Mapping[str, Sequence[Symbol]]) -> None:
    """For hexes that show no badges: those under the fog, and all on a layer that has its own marks in the middle."""
    shown: set[Symbol] = set()
    for hex_id in canvas.shown(tokens):
        for token, spot in zip(tokens[hex_id], _ASIDE, strict=False):
            canvas.stamp(icon(token, canvas.pixels(28)), hex_id, *spot)
            shown.add(token)
    _add_to_legend(canvas, shown)


def _add_to_legend(canvas: MapCanvas, shown: set[Symbol]) -> None:
    plain = {replace(symbol, secret=False) for symbol in shown}
    for symbol in sorted(plain, key=lambda symbol: (symbol == MORE, symbol.label, repr(symbol.glyph))):
        canvas.legend.setdefault(symbol.label, partial(icon, symbol))
    if any(symbol.secret for symbol in shown):
        canvas.legend[SECRET.label] = partial(icon, SECRET)


def is_bare(land: Hex) -> bool:
    return not (land.features or _symbols(land, on_art=False))


def _symbols(land: Hex, on_art: bool) -> list[Symbol]:
    """A danger's badge comes first, so that it is never the one left out of a crowded hex."""
    danger = [MONSTERS] if land.monsters else [HOSTILE] if land.hostile else []
    drawn = _DRAWN_ON_ART if on_art else _DRAWN_AS_LAND
    seen = [] if land.reconnoitred else [SEEN_ONLY]
    features = [symbol_of(feature) for feature in land.features if feature.kind not in drawn]
    secrets = [symbol_of(feature, secret=True) for feature in land.secret]
    return list(dict.fromkeys(danger + seen + features + secrets))
