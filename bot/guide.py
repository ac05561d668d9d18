"""Where a table stands in the guided start. Its step is worked out afresh, so the guide can be left at any point."""

from bot.table import Guide, GuideStep, Table
from rules.founding.draft import has_capital_site


def guide_of(table: Table) -> Guide:
    return table.settings.guide or Guide()


def step_of(table: Table) -> GuideStep:
    realm = table.for_gm
    if realm.founded:
        return "roles"
    if not (realm.hexes or realm.campaign.picture):
        return "map"
    return "founding" if guide_of(table).rules_chosen and has_capital_site(realm) else "rules"
