"""The game: synchronous, with no clock, no global dice and no I/O beyond its own data. Start at `rules.play`."""

from importlib import import_module

# The modules of each package that define an `Action`, a `@call`, a `@condition`, a `@question` or a `@procedure`.
# Data and saved games refer to those by name, so all are imported here, before any name can be looked up.
SUPPLIERS = {
    "core": "decisions",
    "engine": "apply_effects gains_and_losses payments relations",
    "checks": "bare_check setbacks solutions_and_aid",
    "orders": "perform",
    "council": "petitions proposals",
    "advancement": "feats level_choices level_votes retrain",
    "leaders": """
        absence assignment invested_roles leadership_bonus new_leadership probation retrain_specialty succession
    """,
    "settlements": """
        absorbed_features build_structure capital_and_freeholds construction demolish establish_settlement exhibits
        fort_structures new_structures
    """,
    "territory": "claim_and_abandon join_and_lose",
    "land": "clear_hex farmland fortify_hex irrigation_and_fishing reconnoiter_hex roads work_sites",
    "affairs": "diplomacy pledge_of_fealty",
    "armies": """
        army_orders commanders deploy_army garrison_army gear offensive_gambit outfit_army recover_army
        recruit_army train_army warfare_exercises
    """,
    "battles": "actions aftermath auto_command course gm_actions",
    "activities": "commerce house_activities leadership relocate_capital take_charge treasury",
    "founding": "draft new_kingdom public_draft",
    "upkeep": "consumption unrest",
    "events": """
        aftermath archaeological_find damage drug_den_and_inquisition event_activities event_phase leaders_and_groups
        named_conditions named_effects resolution windfalls
    """,
    "turn": "end_turn mark_done start_turn",
    "gm": """
        affairs allowances_and_lockouts armies calendar checks events exploration feats_and_milestones hexes map_grid
        modifiers notes prepared_events rewards settlement_edits settlement_placement stats unique_features
    """,
    "advice": "priority",
    "files": "army_actor_import army_import campaign_import foundry_import house_rules_change map_import party_import "
    "picture_import",
}

for _package, _modules in SUPPLIERS.items():
    for _module in _modules.split():
        import_module(f"rules.{_package}.{_module}")
