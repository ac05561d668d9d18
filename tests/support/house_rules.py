"""Changing a table's rules as a GM would, and the examples in the docs."""

import re
from pathlib import Path

from rules.files.house_rules_change import ChangeRules, read_rules_file
from tests.support.imports import encoded
from tests.support.kingdoms import Scenario

DOC = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
HARBOR, OWN_CONTENT = re.findall(r"```toml\n(.*?)```", DOC, re.DOTALL)


def under(preset, scenario):
    return scenario.house_rules(f'preset = "{preset}"\n')


def uploading(file):
    return ChangeRules(file=read_rules_file(encoded(file)))


def mistakes(file, scenario=None):
    return (scenario or Scenario()).refusal(uploading(file))
