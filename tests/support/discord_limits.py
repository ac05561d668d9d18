"""The limits of real Discord that simcord lets pass.

simcord itself refuses oversized content, embeds, components and modals. Those are checked here too, since a bot that
recovers from a refused reply would otherwise hide the fault.
"""

import re
from pathlib import PurePosixPath

from tests.support.simcord_internals import refusal_of_layout, stored_messages

MIB = 1024 * 1024
MOST_ENTRIES = 25
EMBEDDABLE = {".png", ".jpg", ".jpeg", ".webp", ".gif"}


def assert_tree_within_limits(bot):
    """Hold the whole command tree to what Discord accepts in a sync."""
    commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    _at_most(100, len(commands), "top-level commands")
    for command in commands:
        _check_command(command, f"/{command['name']}")
        _at_most(8000, _characters(command), f"characters in /{command['name']}")


def assert_traffic_within_limits(env):
    """Hold everything that the bot has sent so far to what Discord accepts."""
    for request in env.http_requests:
        if not isinstance(request.json, dict):
            continue
        where = f"{request.method} {request.path}"
        is_callback = request.path.endswith("/callback")
        body = (request.json.get("data") or {}) if is_callback else request.json
        if "choices" in body:
            _check_choices(body["choices"], where)
        else:
            _check_message(body, where)
        is_edit = request.method == "PATCH" or (is_callback and request.json["type"] == 7)
        # An edit that lists no attachments keeps the old ones: the stored message shows how that came out.
        if "attachments" in body or not is_edit:
            _check_references(body, where)
    for message in stored_messages(env):
        _check_references(message, "a stored message")
        _check_sizes(message["attachments"])


def assert_message_within_limits(message):
    """For a `Message` that is never sent. Gives it as Discord would get it."""
    parts = message.parts()
    body = {"content": parts["content"], "embeds": [embed.to_dict() for embed in parts["embeds"]]}
    body["components"] = parts["view"].to_components() if "view" in parts else []
    _check_message(body, "a message")
    return body


def _at_most(limit, found, what):
    assert found <= limit, f"{found} {what}: Discord allows {limit}"


def _check_text(text, limit, what):
    assert text, f"{what} is empty"
    _at_most(limit, len(text), f"characters in {what}")


def _check_command(entry, path):
    assert re.fullmatch(r"[-_\w]{1,32}", entry["name"]), f"{path} is no legal name"
    _check_text(entry["description"], 100, f"the description of {path}")
    _check_choices(entry.get("choices", []), path)
    assert not (entry.get("choices") and entry.get("autocomplete")), f"{path} has both choices and autocomplete"
    _at_most(6000, entry.get("max_length", 0), f"characters accepted by {path}")
    options = entry.get("options", [])
    _at_most(MOST_ENTRIES, len(options), f"entries under {path}")
    for option in options:
        _check_command(option, f"{path} {option['name']}")


def _characters(entry):
    own = sum(len(str(entry.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(_characters(part) for part in (*entry.get("options", ()), *entry.get("choices", ())))


def _check_choices(choices, where):
    _at_most(MOST_ENTRIES, len(choices), f"choices in {where}")
    for choice in choices:
        _check_text(choice["name"], 100, f"a choice's name in {where}")
        _at_most(100, len(str(choice["value"])), f"characters in a choice's value in {where}")


def _check_message(body, where):
    _at_most(2000, len(body.get("content") or ""), f"characters of content in {where}")
    _at_most(25, len(str(body.get("nonce", ""))), f"characters of nonce in {where}")
    _at_most(10, len(body.get("attachments") or ()), f"files in {where}")
    refusal = refusal_of_layout(body)
    assert refusal is None, f"{where}: {refusal}"


def _check_references(message, where):
    attached = {attachment.get("filename") for attachment in message.get("attachments") or ()}
    for embed in message.get("embeds") or ():
        for part, key in (("image", "url"), ("thumbnail", "url"), ("author", "icon_url"), ("footer", "icon_url")):
            scheme, _, name = embed.get(part, {}).get(key, "").partition("://")
            if scheme == "attachment":
                assert name in attached, f"attachment://{name} is not attached in {where}"
                assert PurePosixPath(name).suffix in EMBEDDABLE, f"an embed can't show {name} in {where}"


def _check_sizes(attachments):
    for attachment in attachments:
        _at_most(10 * MIB, attachment["size"], f"bytes in {attachment['filename']}")
    _at_most(25 * MIB, sum(attachment["size"] for attachment in attachments), "bytes of files in one message")
