import re
from pathlib import Path

from rules.embeds.markdown import plain
from tests.reference import PAGE, reference
from tests.support.discord_limits import assert_tree_within_limits

ROOT = Path(__file__).parents[2]
SOURCES = [path for package in ("bot", "cogs", "rules") for path in (ROOT / package).rglob("*.py")]


async def test_the_whole_command_tree_fits_discords_limits(table):
    assert_tree_within_limits(table.bot)


async def test_the_command_reference_is_current(table):
    assert PAGE.read_text(encoding="utf-8") == reference(table.bot), "run python -m tests.reference"


async def test_every_command_that_a_doc_or_a_message_names_exists(table):
    tree = {command.qualified_name: command for command in table.bot.tree.walk_commands()}
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *(ROOT / "bot/demo").glob("*.toml")]
    files += SOURCES
    unknown = []
    for path in files:
        for words in re.findall(r"`/([a-z]+(?: [a-z]+)*)[ `]", path.read_text(encoding="utf-8")):
            name, *rest = words.split()
            while rest and hasattr(tree.get(name), "commands"):
                name += f" {rest.pop(0)}"
            unknown += [f"{path.name}: /{words}"] * (name not in tree)
    assert unknown == []


def test_every_command_that_a_message_names_is_shown_as_code():
    named = {
        command for path in SOURCES for command in re.findall(r"`/[a-z][^`{\n]*`", path.read_text(encoding="utf-8"))
    }
    assert "`/gm set party-level`" in named
    assert [command for command in named if plain(command) != command] == []
