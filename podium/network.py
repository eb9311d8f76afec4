"""The listening socket, and the addresses at which phones can reach it."""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

# Containers, virtual machines and VPNs: private addresses that no phone in the room can reach.
VIRTUAL_PREFIXES = (
    "br-",
    "bridge",
    "docker",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vmnet",
    "wg",
    "zt",
)
VIRTUAL_WORDS = ("tailscale", "virtual", "vpn", "wireguard")
LIKELIEST_NETWORKS = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
OPEN_FILES = 10_240  # The most that macOS grants.


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    # Connections inherit this. asyncio sets it only on sockets it made; without it an answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_connections() -> None:
    """A terminal on macOS allows 256 open files, which a room of phones exceeds."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def urls_of(host: str, port: int) -> list[str]:
    """The URLs of a socket bound to this numeric address, likeliest first."""
    address = ip_address(host)
    if address.version == 6:
        return [f"http://[{'::1' if address.is_unspecified else address}]:{port}"]
    hosts = (_lan_addresses() or [IPv4Address("127.0.0.1")]) if address.is_unspecified else [address]
    return [f"http://{each}:{port}" for each in hosts]


def _lan_addresses() -> list[IPv4Address]:
    found = [
        (_is_virtual(adapter.nice_name), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], [each[1] not in network for network in LIKELIEST_NETWORKS]))
    return [address for _, address in found if not (address.is_loopback or address.is_link_local)]


def _is_virtual(adapter: str) -> bool:
    name = adapter.lower()
    return name.startswith(VIRTUAL_PREFIXES) or any(word in name for word in VIRTUAL_WORDS)
