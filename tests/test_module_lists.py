"""A module that is left off its list would register nothing until something else happened to import it."""

from importlib import import_module
from pathlib import Path

import cogs
import rules
from cogs.kit.routes import ROUTES
from rules.core.action import ACTIONS
from rules.core.decisions import QUESTIONS
from rules.core.effect_registry import CALLS, CONDITIONS
from rules.orders.order import PROCEDURES

ROOT = Path(__file__).parents[1]


def import_every_module(package):
    paths = sorted(path.relative_to(ROOT).with_suffix("") for path in (ROOT / package).rglob("*.py"))
    return [import_module(".".join(path.parts).removesuffix(".__init__")) for path in paths]


def test_the_rules_list_exactly_the_modules_that_register_a_name():
    import_every_module("rules")
    registered = [
        *ACTIONS.values(),
        *(call.run for call in CALLS.values()),
        *(condition.holds for condition in CONDITIONS.values()),
        *(question.answer for question in QUESTIONS.values()),
        *(procedure.prepare for procedure in PROCEDURES.values()),
    ]
    listed = {f"rules.{package}.{name}" for package, names in rules.SUPPLIERS.items() for name in names.split()}
    assert {code.__module__ for code in registered} == listed


async def test_the_cogs_list_exactly_the_modules_with_a_command_a_route_or_a_setup(table):
    needed = {module.__name__ for module in import_every_module("cogs") if hasattr(module, "setup")}
    needed |= {command.module for command in table.bot.tree.walk_commands() if hasattr(command, "callback")}
    needed |= {route.handler.__module__ for route in ROUTES.values()}
    assert {name for name in needed if name.startswith("cogs.")} == {f"cogs.{name}" for name in cogs.MODULES.split()}
