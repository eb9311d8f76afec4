from ipaddress import IPv6Address, ip_address, ip_network


def network_of(client: str) -> str:
    """Return what a client's IP address counts as. Whoever has one IPv6 address has its whole /64."""
    try:
        address = ip_address(client)
    except ValueError:
        return client
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return client
