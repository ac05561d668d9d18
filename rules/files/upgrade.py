"""Upgrades a campaign saved in an older format. It works on decoded JSON, before conversion to the model's types."""

from collections.abc import Callable
from typing import Any

import msgspec

from rules.base.terms import Commodity, Role, Ruin
from rules.book import Rulebook, rulebook
from rules.model.campaign import FORMAT, HouseRules
from rules.model.hexes import FeatureKind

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
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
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


def _type_scenes(document: Document, rules: Rulebook) -> None:
    """In format 1 a scene had a `choice`, an `amount` and `details`, which each reader took in its own way."""
    for holder in (*document.get("decisions", []), *(document.get("kingdom") or {}).get("delayed", [])):
        scene, question = holder["scene"], holder.get("kind", "")
        key, amount, details = scene.pop("choice", ""), scene.pop("amount", 1), scene.pop("details", {})
        if question == "liquidate":
            holder |= {"effect": {"do": "gain", "track": "any-ruin"}} if key else {}
        elif about := _asked_about(question, key, amount, details) or _aimed_at(key, details, rules):
            scene["about"] = about
        if amount != 1 and question not in ("setback", "level-choice", "which-track"):
            scene["count"] = amount
        elif question == "which-track" and holder["effect"].get("half_luxuries"):
            holder["luxuries_left"] = amount // 2 - int(details.get("luxuries", 0))


def _asked_about(question: str, key: str, amount: int, details: Document) -> Document | None:  # noqa: C901 (a flat list)
    """A scene's `about`, for the kinds of decision that build their own scene. None for any other."""
    match question:
        case "feat-pick" | "event-to-end" | "struck-settlement":
            return {"is": "entry", "key": key}
        case "gift-site" | "take-in" | "absorbed-into":
            condition = "ruined" if details.get("kind") == "ruins" else details.get("condition", "working")
            return {"is": "free-structure", "key": key, "condition": condition}
        case "absorbed-as":
            return {"is": "absorption", "kinds": details["kinds"].split(), "condition": details["condition"]}
        case "rubble":
            return {"is": "mode", "key": key}
        case "dig-again":
            return {"is": "second-dig", "kind": details["kind"], "after_turn": int(details["turn"])}
        case "foreseen-event":
            return {"is": "foreseen", "kinds": list(details)}
        case "setback":
            ruin = None if key == "unrest" else key
            return {"is": "setback", "ruin": ruin, "why": details["why"], "crisis": amount, "piece": "piece" in details}
        case "level-choice":
            return {"is": "level", "key": key, "level": amount}
        case "called-check":
            return {"is": "called-check", "skills": key.split()}
        case "approval":
            return {"is": "request", "json": details["request"]}
    return None


def _aimed_at(key: str, details: Document, rules: Rulebook) -> Document | None:
    """The `about` of an activity's or an event's scene, told apart by the keys in its `details`."""
    match details:
        case {"kind": kind}:
            subject = _subject(rules.events[kind].subject or "group", key) if key and kind in rules.events else None
            return {"is": "event", "kind": kind, "subject": subject}
        case {"asked": asked, "role": role, "name": name, "seat": seat, "skill": skill, "agreed": agreed}:
            wanted = _aimed_at(role, {"name": name, "seat": seat}, rules)
            return {"is": "consent", "appointment": wanted, "skill": skill, "agreed": agreed.split(), "asked": asked}
        case {"name": name, "seat": seat}:
            return {"is": "appointment", "key": key, "name": name, "seat": int(seat) if seat else None}
        case {"name": name}:
            return {"is": "village", "name": name}
        case {"site": site, "trade": trade}:
            return {"is": "construction", "key": key, "site": msgspec.json.decode(site), "trade": trade}
        case {"lot": lot, "rest": rest}:
            return {"is": "demolition", "key": key, "lot": lot, "rest": rest}
        case {"feature": label}:  # such as `lumber camp`, `ruins (Temple)` or a unique feature's own name
            named = label.partition(" (")[0].replace(" ", "-")
            return {"is": "mode", "key": key, "target": f"remove:{named if named in list(FeatureKind) else 'unique'}"}
        case {"target": target} | {"foe": target}:
            return {"is": "mode", "key": key, "target": target}
    terms = {"commodity": Commodity, "ruin": Ruin, "role": Role, "feature": FeatureKind}
    return {"is": next((tag for tag in terms if key in list(terms[tag])), "mode"), "key": key} if key else None


def _key_modifiers(document: Document, _: Rulebook) -> None:
    """Format 1 knew these two by their labels, which are written here as they were then."""
    for held in (document.get("kingdom") or {}).get("modifiers", []):
        match held:
            case {"source": "Focused Attention", "once": True}:
                held["key"] = "focused-attention"
            case {"source": "Foundry's armies"}:
                held["imported"] = True


def _list_plans(document: Document, _: Rulebook) -> None:
    events = (document.get("kingdom") or {}).get("events", {})
    if plans := [key for key in (events.pop("planned", ""), *events.pop("planned_later", [])) if key]:
        events["plans"] = plans


# By the format that they start from, in the order in which they run.
_STEPS: dict[int, tuple[Callable[[Document, Rulebook], None], ...]] = {
    1: (_sort_turn_marks, _name_event_tallies, _type_event_subjects, _type_scenes, _key_modifiers, _list_plans),
    2: (),  # format 3 only adds fields, which have defaults
}
