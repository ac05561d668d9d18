"""Slash commands and buttons. They translate between Discord and the game, and hold no rule and no SQL."""

# Every module with a command, a route or a `setup`. The bot imports them, and sets them up, in this order.
MODULES = """
    activity activity_menus advice all_done_notice army battle battlefield board check decisions free_roles gm.affairs
    gm.armies gm.battles gm.checks gm.events gm.exploration gm.guide_card gm.guide_forms gm.hex_requests gm.hexes
    gm.house_rules gm.kingdoms gm.known_gms gm.map_grid gm.map_look gm.map_picture gm.moderation gm.notes
    gm.prepared_events gm.previews gm.schedule gm.setting_menus gm.settlements gm.stats_and_modifiers gm.story
    gm.table_setup gm.undo guild_removals help hex import_and_export kingdom.chronicle kingdom.found
    kingdom.public_founding kingdom.sheet kit.actions kit.cards kit.gate kit.prompts kit.spent_controls leader
    level_votes log map me odds panel proposals reminders result_buttons reverted_results roll_call settlement steward
    timer_posts turn welcome
"""
