"""Brings a campaign that was saved in an older format up to date. It works on the decoded JSON, before any type."""

from collections.abc import Callable
from typing import Any

import msgspec

from rules.book import Rulebook, rulebook
from rules.model.campaign import FORMAT, HouseRules

Document = dict[str, Any]


def house_rules_in(document: Document) -> HouseRules:
    return msgspec.convert(document.get("house_rules", {}), HouseRules)


def upgraded(document: Document) -> Document:
    """Edits the document. Its house rules must be valid, since they say what some of its old fields meant."""
    try:
        for version in range(document["format"], FORMAT):
            for step in _STEPS[version]:
                step(document, rulebook(house_rules_in(document)))
            document["format"] = version + 1
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise msgspec.ValidationError("it isn't laid out as its format should be") from error
    return document


def _sort_turn_marks(document: Document, _: Rulebook) -> None:
    """Format 1 kept all that a turn remembers in one list of marks, such as `assurance:arts` and `built:inn`."""
    kingdom = document.get("kingdom") or {}
    turn = kingdom.get("turn", {})
    for mark in turn.pop("used", []):
        match mark.split(":"):
            case ["upkeep-waits"]:
                turn["upkeep_waits"] = True
            case [feat]:
                turn.setdefault("feats_used", []).append(feat)
            case ["assurance", skill]:
                turn.setdefault("assured", []).append(skill)
            case ["built", structure]:
                turn.setdefault("built", []).append(structure)
            case [what, attempts]:
                turn.setdefault("reorganised", {})[what] = int(attempts)
    for builder in (kingdom.get("works", {}), *document.get("settlements", {}).values()):
        if "ever_built" in builder:
            builder["ever_built"] = [mark.removeprefix("built:") for mark in builder["ever_built"]]


def _name_event_tallies(document: Document, rules: Rulebook) -> None:
    for running in (document.get("kingdom") or {}).get("events", {}).get("running", []):
        event = rules.events.get(running["event"])
        if tally := running.pop("tally", 0):
            counted = "gift" if event and event.approach == "gift" else "mouths"
            running["care" if running["event"] == "plague" else counted] = tally


def _type_event_subjects(document: Document, rules: Rulebook) -> None:
    """In format 1 a subject was only its key, and the event's entry said what kind of thing that named."""
    events = (document.get("kingdom") or {}).get("events", {})
    for event in (*events.get("running", []), *events.get("queued", [])):
        key, entry = event.pop("subject", ""), rules.events.get(event["event"])
        if key and entry:
            event["subject"] = _subject(entry.subject or "group", key)  # a return visit is queued with its host


def _subject(kind: str, key: str) -> Document:
    match kind, key.split():
        case "victim" | "leader", _:
            return {"is": "person"} if key == "notable" else {"is": "person", "role": key}
        case "structure", [hex_id, lot]:
            return {"is": "structure", "hex": hex_id, "lot": lot}
        case "demand", [job, structure, wanted]:
            return {"is": "demand", "job": job, "structure": structure, "wanted": int(wanted)}
    tag = {"host": "group", "home": "lot", "empty-lot": "lot"}.get(kind, kind)
    return {"is": tag, {"rival": "hex", "monster": "moves", "site": "kind"}.get(tag, tag): key}


# By the format that they start from, in the order in which they run.
_STEPS: dict[int, tuple[Callable[[Document, Rulebook], None], ...]] = {
    1: (_sort_turn_marks, _name_event_tallies, _type_event_subjects),
}
