"""Everyday words for terrain: those with one meaning here, and those that only the GM can settle."""

import re

from rules.base.terms import Terrain

LONGEST_TERRAIN = 100  # characters in a file's cell. A longer one isn't searched for terrain
_EVERYDAY = {
    Terrain.PLAINS: "plain grass grassland prairie meadow field steppe savanna savannah pasture flatland clear",
    Terrain.HILLS: "hill foothill highland upland downs",
    Terrain.FOREST: "forest wood woodland tree grove taiga",
    Terrain.SWAMP: "swamp swampland marsh marshland bog fen mire wetland bayou",
    Terrain.MOUNTAINS: "mountain mtn peak alpine",
    Terrain.WATER: "water lake sea ocean loch bay",
}
_NOUNS = {word: terrain for terrain, words in _EVERYDAY.items() for word in words.split()}
_ADJECTIVES = {
    "grassy": Terrain.PLAINS,
    "hilly": Terrain.HILLS,
    "forested": Terrain.FOREST,
    "wooded": Terrain.FOREST,
    "swampy": Terrain.SWAMP,
    "marshy": Terrain.SWAMP,
    "mountainous": Terrain.MOUNTAINS,
}
_IN_DOUBT = (
    "desert dune jungle rainforest tundra glacier ice snow arctic badland wasteland waste barren moor moorland heath "
    "scrub scrubland coast beach island oasis canyon valley plateau volcano"
)
_DOUBTFUL = frozenset(_IN_DOUBT.split())
_FILLERS = frozenset(("and", "with", "dense", "thick", "heavy", "light", "deep", "shallow", "open", "rolling", "high"))


def terrain_words(typed: str) -> list[str]:
    """The words that may name a terrain, the main one first: in `forested hills`, that is the hills."""
    words = [word for word in re.split(r"[\s,;/+&]+", typed) if word and word.casefold() not in _FILLERS]
    return sorted(words, key=lambda word: word.casefold() in _ADJECTIVES)


def everyday_terrain(word: str) -> Terrain | None:
    known = (_NOUNS.get(form) or _ADJECTIVES.get(form) for form in _forms(word))
    return next(filter(None, known), None)


def doubtful_word(word: str) -> str | None:
    """The word in the singular, if it is a kind of land that the rules lack, such as a desert."""
    return next((form for form in _forms(word) if form in _DOUBTFUL), None)


def names_terrain(typed: str) -> bool:
    words = terrain_words(typed)
    return bool(words) and all(everyday_terrain(word) or doubtful_word(word) for word in words)


def _forms(word: str) -> tuple[str, ...]:
    word = word.casefold()
    return word, word.removesuffix("s"), word.removesuffix("es")
