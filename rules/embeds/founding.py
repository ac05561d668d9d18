"""The card that is shown while a kingdom is being founded."""

from discord import Embed

from rules.base.terms import Role
from rules.base.wording import listed
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.founding.choices import Blueprint


def blueprint_embed(blueprint: Blueprint, step: str, advice: str) -> Embed:
    blocks = [Block("", [bold(step), plain(advice)]), *blueprint_blocks(blueprint)]
    return paginate(f"Founding {blueprint.draft.name}", blocks, footer="Each choice starts at a recommended answer.")[0]


def blueprint_blocks(blueprint: Blueprint) -> list[Block]:
    """The kingdom as it would be founded now."""
    draft, leaders = blueprint.draft, blueprint.leaders
    origin = f"{blueprint.government.name} · {blueprint.charter.name} charter · {blueprint.heartland.name} heartland"
    council = [
        f"{bold(role.label)}: {plain(leaders[role].name) if role in leaders else 'vacant'}"
        + (" ★" if role in blueprint.invested else "")
        for role in Role
    ]
    return [
        Block("So far", [plain(origin), plain(f"Capital: {draft.capital} ({draft.hex})")]),
        Block("Abilities", [" · ".join(f"{ability.label} **{score}**" for ability, score in blueprint.scores.items())]),
        Block("Leaders (★ invested)", council),
        Block("Trained", [listed(skill.label for skill in blueprint.skills)]),
    ]
