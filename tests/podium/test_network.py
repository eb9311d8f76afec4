import socket

import ifaddr

from podium.network import listen, urls_of


def urls_with(monkeypatch, **addresses):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return urls_of("0.0.0.0", 80)


def test_the_wifi_comes_before_containers_and_vpns(monkeypatch):
    urls = urls_with(
        monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", vboxnet0="192.168.56.1", en0="10.1.2.3"
    )
    assert urls == ["http://10.1.2.3:80", "http://192.168.56.1:80", "http://172.17.0.1:80"]


def test_a_private_address_comes_before_a_public_one(monkeypatch):
    assert urls_with(monkeypatch, eth0="203.0.113.5", wlan0="192.168.1.9")[0] == "http://192.168.1.9:80"


def test_a_machine_on_no_network_offers_loopback(monkeypatch):
    assert urls_with(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4") == ["http://127.0.0.1:80"]


def test_a_chosen_host_is_the_only_address():
    assert urls_of("192.168.1.9", 80) == ["http://192.168.1.9:80"]
    assert urls_of("::1", 80) == ["http://[::1]:80"]


def test_connections_send_small_answers_without_waiting():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
