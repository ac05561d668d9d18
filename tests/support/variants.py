"""Turning on the community's variant rules."""

from rules.book.variants import Variants

EVERY_VARIANT = Variants.__struct_fields__


def switched_on(game, *names, also=""):
    return game.house_rules("".join(f"variants.{name} = true\n" for name in names) + also)
