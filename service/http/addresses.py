"""Where the service listens, and by which address other devices reach it."""

from __future__ import annotations

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

import psutil  # type: ignore[import-untyped]

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message

BACKLOG = 2_048
# Both are reserved for examples.
_OUTWARD = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}
# How the names begin of interfaces that lead to containers, virtual machines and tunnels.
_VIRTUAL = ("br-", "docker", "lx", "podman", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """The socket, and its URL on this computer."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port),
            family=family,
            backlog=BACKLOG,
            dualstack_ipv6=_is_every_ipv6_address(host) and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError, UnicodeError) as error:
        raise TablelogError(
            Message(
                "cannot listen on {host}, port {port}: {reason}",
                host=host,
                port=port,
                reason=str(error),
            )
        ) from None
    # Connections inherit this. Without it each answer's body waits for the client's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound, port = listener.getsockname()[:2]
    if ip_address(bound).is_unspecified:  # which browsers refuse to open
        host = "127.0.0.1" if socket.AF_INET in _families_served(listener) else "::1"
    return listener, _url(host, port)


def is_for_this_computer(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def address_for_others(listener: socket.socket) -> str | None:
    """None where only this computer can reach the service, or it is on no network."""
    host, port = listener.getsockname()[:2]
    if not ip_address(host).is_unspecified:
        return None if is_for_this_computer(listener) else _url(host, port)
    for family in _families_served(listener):
        if found := _interface_addresses(family):
            routed = _routed_address(family)
            return _url(str(routed if routed in found else found[0]), port)
    return None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_every_ipv6_address(host: str) -> bool:
    try:
        return IPv6Address(host).is_unspecified
    except ValueError:
        return False


def _families_served(listener: socket.socket) -> list[socket.AddressFamily]:
    """IPv4 comes first, since every phone has it."""
    if listener.family == socket.AF_INET:
        return [socket.AF_INET]
    if listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        return [socket.AF_INET6]
    return [socket.AF_INET, socket.AF_INET6]


def _routed_address(family: socket.AddressFamily) -> IPv4Address | IPv6Address | None:
    """Our address on the default route, which a hall's own network may lack."""
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((_OUTWARD[family], 9))  # Nothing is sent: this only asks for the route.
        return ip_address(probe.getsockname()[0])
    return None


def _interface_addresses(family: socket.AddressFamily) -> list[IPv4Address | IPv6Address]:
    """Those that another device could open, the likeliest first."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == family and name not in down
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local))
    # A link-local IPv6 address needs the name of the visitor's own interface, so no link holds one.
    return [
        address
        for _, address in found
        if not address.is_loopback and not (address.version == 6 and address.is_link_local)
    ]
