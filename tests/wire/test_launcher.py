"""The hook is only called here, with what Python would pass it. Nothing connects."""

import pytest

from tests.wire.launcher import HOST, OffTheWire, guard

PORT = 4000


@pytest.mark.parametrize(
    ("event", "arguments"),
    [
        ("socket.connect", (None, ("192.0.2.1", PORT))),
        ("socket.connect", (None, (HOST, PORT + 1))),
        ("socket.connect", (None, ("::1", PORT, 0, 0))),
        ("socket.connect", (None, "a-unix.socket")),
        ("socket.sendto", (None, ("192.0.2.1", 53))),
        ("socket.sendmsg", (None, ("192.0.2.1", 53))),
        ("socket.getaddrinfo", ("example.invalid", PORT, 0, 0, 0)),
        ("socket.gethostbyname", ("example.invalid",)),
        ("socket.gethostbyaddr", ("192.0.2.1",)),
        ("subprocess.Popen", ("a-program", [], None, None)),
    ],
)
def test_every_other_address_is_refused(event, arguments):
    with pytest.raises(OffTheWire):
        guard(PORT, event, arguments)


@pytest.mark.parametrize(
    ("event", "arguments"),
    [
        ("socket.connect", (None, (HOST, PORT))),
        ("socket.sendmsg", (None, None)),
        ("socket.getaddrinfo", (HOST, PORT, 0, 0, 0)),
        ("open", ("kingdom.db", "r", 0)),
    ],
)
def test_the_tests_own_server_is_let_through(event, arguments):
    assert guard(PORT, event, arguments) is None
