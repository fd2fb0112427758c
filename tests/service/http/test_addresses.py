"""Which address the links name. The sockets and the interfaces are made up, and nothing is sent."""

import socket
from ipaddress import ip_address
from types import SimpleNamespace

import pytest

from tablelog.service.http import addresses, server

LOOPBACK = {"lo": ["127.0.0.1", "::1"]}
HALL = {"docker0": ["172.17.0.1"], "wlan0": ["fe80::7%wlan0", "fd00::7", "192.168.4.7"]}


def family_of(address):
    return socket.AF_INET6 if ":" in address else socket.AF_INET


class Listener:
    def __init__(self, address, family, backlog, dualstack_ipv6):
        self.family, self._host, self.is_ipv6_only = family, address[0], not dualstack_ipv6

    def getsockname(self):
        return self._host, 8000

    def getsockopt(self, level, option):
        assert (level, option) == (socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
        return self.is_ipv6_only

    def setsockopt(self, *_):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass


@pytest.fixture
def machine(monkeypatch):
    def with_(interfaces, routed=None, down=(), has_dualstack=True):
        entries = {
            name: [SimpleNamespace(family=family_of(own), address=own) for own in owned]
            for name, owned in (LOOPBACK | interfaces).items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in entries}
        monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(addresses, "_routed_address", lambda _: routed and ip_address(routed))
        monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: has_dualstack)
        monkeypatch.setattr(socket, "create_server", Listener)

    return with_


def links_of(host):
    listener, url = addresses.listen(host, 8000)
    return url, addresses.address_for_others(listener)


def test_every_ipv6_address_is_served_with_ipv4_too(machine):
    machine(HALL)
    assert not addresses.listen("::", 8000)[0].is_ipv6_only
    assert links_of("::") == ("http://127.0.0.1:8000", "http://192.168.4.7:8000")


def test_without_a_dual_stack_the_links_are_ipv6(machine):
    machine(HALL, routed="192.168.4.7", has_dualstack=False)
    assert links_of("::") == ("http://[::1]:8000", "http://[fd00::7]:8000")


@pytest.mark.parametrize(
    ("host", "interfaces", "more", "expected"),
    [
        ("0.0.0.0", HALL, {}, "192.168.4.7"),
        ("0.0.0.0", HALL | {"eth0": ["10.0.0.2"]}, {"routed": "10.0.0.2"}, "10.0.0.2"),
        ("0.0.0.0", {"eth0": ["10.0.0.2"]} | HALL, {"down": ["eth0"]}, "192.168.4.7"),
        ("0.0.0.0", {"eth0": ["169.254.3.3"]} | HALL, {}, "192.168.4.7"),
        ("0.0.0.0", {"eth0": ["169.254.3.3"]}, {}, "169.254.3.3"),
        ("::", {"eth0": ["fe80::7%eth0", "fd00::7"]}, {}, "[fd00::7]"),
        ("0.0.0.0", {"eth0": ["fd00::7"]}, {}, None),
        ("10.0.0.2", HALL, {}, "10.0.0.2"),
        ("::1", HALL, {}, None),
    ],
)
def test_the_address_for_phones(machine, host, interfaces, more, expected):
    machine(interfaces, **more)
    assert links_of(host)[1] == (expected and f"http://{expected}:8000")


@pytest.mark.parametrize(
    ("given", "interfaces", "said"),
    [
        ((), HALL, "add --host 0.0.0.0"),
        (("--host", "0.0.0.0"), HALL, "Phones reach it at http://192.168.4.7:8000"),
        (("--host", "0.0.0.0"), {}, "This computer is on no network."),
        (("--host", "::"), {}, "This computer is on no network."),
        (("--host", "127.0.0.1"), HALL, "put 0.0.0.0 in its place"),
    ],
)
def test_the_advice_never_asks_for_an_option_that_was_given(
    machine, monkeypatch, cli, tmp_path, given, interfaces, said
):
    machine(interfaces)
    monkeypatch.setattr(server, "serve", lambda *arguments: arguments[-1]())
    out = cli("serve", "--store", tmp_path / "games.sqlite", *given).out
    assert said in out
    assert ("--host" in out) == (not given)
