"""The real `kingdom-bot` command, pointed at the tests' server and unable to reach any other address.

All else that it changes is time and chance: the dice are fixed, and no test depends on how fast the machine is.
"""

import argparse
import os
import random
import signal
import sys
from functools import partial, partialmethod
from urllib.parse import urlsplit

HOST = "127.0.0.1"
_ADDRESSED = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOK_UPS = {"socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"}
# Another program would not be under the hook.
_PROGRAMS = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn"}


class OffTheWire(BaseException):
    """Not an Exception, so that no retry can hide it."""


def guard(port, event, arguments):
    """An audit hook. Python calls it before it connects, sends or looks a name up, and gives up if it raises."""
    if event in _ADDRESSED:
        allowed = arguments[1] == (HOST, port) or arguments[1] is None  # none on a socket that is connected already
    elif event == "socket.getaddrinfo":
        allowed = arguments[:2] == (HOST, port)
    else:
        allowed = event not in _LOOK_UPS and event not in _PROGRAMS
    if not allowed:
        raise OffTheWire(event, arguments)


def launch(url, grace_seconds):
    sys.addaudithook(partial(guard, urlsplit(url).port))

    import discord
    import yarl
    from discord.backoff import ExponentialBackoff
    from discord.state import ConnectionState

    from bot import cli, connection
    from cogs.kit import auto_defer

    async def at_once(*_, **__):
        pass

    discord.http.Route.BASE = f"{url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url.replace("http", "ws"))
    discord.Client.before_identify_hook = at_once
    ExponentialBackoff.delay = lambda _: 0
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.05)
    auto_defer.PATIENCE_SECONDS = 600
    connection.GRACE_SECONDS = grace_seconds
    random.SystemRandom.randint = lambda _, least, faces: max(least, faces * 3 // 4)
    cli.main([])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("url")
    parser.add_argument("grace_seconds", type=float)
    if os.isatty(0):
        os.login_tty(0)  # so that Ctrl+C in the tests' pseudo-terminal is a signal
        signal.signal(signal.SIGINT, signal.default_int_handler)  # tests run in the background pass on ignoring it
    launch(**vars(parser.parse_args()))
