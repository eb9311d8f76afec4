"""The address guard, the transport and Discord's texts, with no database."""

import re
import socket
from ipaddress import ip_address

import pytest

from rulebook.messages import RuleError
from tests.receiver import receiving
from tournaments.webhooks import discord, transport, url_checks

PRIVATE = """0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.168.1.1 192.0.0.8
198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fc00::1 fe80::1 fec0::1 ff02::1 ::ffff:10.0.0.1
::10.0.0.1 ::ffff:0:a00:1 64:ff9b::a00:1 2002:a00:1:: 2001::1"""


@pytest.fixture
def no_network(monkeypatch):
    for name in ("getaddrinfo", "gethostbyname", "socket"):
        monkeypatch.setattr(socket, name, lambda *args, **kwargs: pytest.fail("The network was used."))


def refusal_of(url):
    try:
        url_checks.check_url(url)
    except RuleError as error:
        return error.code
    return None


def test_only_public_addresses_are_public(no_network):
    assert [text for text in PRIVATE.split() if url_checks.is_public(ip_address(text))] == []
    for text in ("11.0.0.1", "172.32.0.1", "2a00::1", "::ffff:11.0.0.1"):
        assert url_checks.is_public(ip_address(text))


def test_a_private_address_is_refused_however_it_is_spelled(no_network, settings):
    hosts = "localhost LOCALHOST. a.localhost 127.1 0x7f000001 2130706433 0177.0.0.1 [::1] a.example@10.0.0.1"
    urls = [f"http://{host}:8000/x" for host in hosts.split()]
    assert {refusal_of(url) for url in urls} == {"private_address"}
    assert refusal_of("https://hooks.example/x?y=1") is None
    settings.PODIUM_PRIVATE_WEBHOOKS = True
    assert {refusal_of(url) for url in urls} == {None}


@pytest.mark.parametrize(
    "url", ["", "hooks.example", "ftp://a.example", "http://", "http://[::", "http://a:99999", "http://a/\nb"]
)
def test_what_is_no_web_address_is_refused(no_network, url):
    assert refusal_of(url) == "bad_address"


def test_a_name_that_resolves_to_loopback_is_refused_when_sending(receiver, settings, monkeypatch, caplog):
    settings.PODIUM_PRIVATE_WEBHOOKS = False
    found = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", receiver.server_port))]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **kwargs: found)
    for url in (receiver.url, receiver.url.replace("127.0.0.1", "hooks.example")):
        answer = transport.post(url, b"{}", {})
        assert (answer.hopeless, answer.problem.template) == (True, url_checks.PRIVATE)
    assert receiver.received == []
    assert "hooks.example" not in caplog.text


def test_an_address_that_passes_the_guard_is_the_one_connected_to(receiver, settings, monkeypatch):
    """The receiver stands in for a public host, whose name is looked up once."""
    settings.PODIUM_PRIVATE_WEBHOOKS = False
    asked = []
    monkeypatch.setattr(url_checks, "is_public", lambda address: address.is_loopback)
    monkeypatch.setattr(
        "requests_hardened.ip_filter_adapter.filter_host",
        lambda host, *_, **__: asked.append(host) or "127.0.0.1",
    )
    found = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", receiver.server_port))]
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_: asked.append(host) or found)
    assert transport.post(receiver.url.replace("127.0.0.1", "hooks.example"), b"{}", {}).status == 200
    assert asked == ["hooks.example", "127.0.0.1"]
    assert receiver.received[0].headers["Host"] == f"hooks.example:{receiver.server_port}"


def test_a_proxy_in_the_environment_is_not_used(receiver, monkeypatch):
    with receiving() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert transport.post(receiver.url, b"{}", {}).status == 200
    assert (len(receiver.received), proxy.received) == (1, [])


@pytest.mark.parametrize("status", [200, 307])
def test_no_redirect_is_followed_and_no_body_is_read(receiver, status):
    def endless(handler):
        handler.answer(status, {"Location": receiver.url})
        while not receiver.closing.wait(0.01):
            handler.wfile.write(b"x" * 1000)

    receiver.answers = [endless]
    assert transport.post(receiver.url, b"{}", {}).status == status
    assert len(receiver.received) == 1


def test_an_answer_that_trickles_is_cut_off(receiver, monkeypatch):
    def trickle(handler):
        while not receiver.closing.wait(0.01):
            handler.wfile.write(b"H")

    monkeypatch.setattr(transport, "ANSWER_SECONDS", 0.2)
    receiver.answers = [trickle]
    answer = transport.post(receiver.url, b"{}", {})
    assert (answer.status, answer.hopeless) == (None, False)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("2", 2), ("0.25", 0.25), ("inf", 3600), ("Thu, 01 Jan 2015 00:00:00 GMT", 0)]
    + [(odd, None) for odd in ("", "soon", "-1", "nan")],
)
def test_retry_after_is_seconds_or_a_date(header, seconds):
    assert transport.seconds_to_wait(header) == seconds


def pairings_of(tables):
    return {
        "event": {"name": "Cup", "url": None},
        "round": {"title": "Round 1"},
        "status": "published",
        "tables": [
            {"table": n, "players": [{"name": x} for x in names]} for n, names in enumerate(tables, 1)
        ],
        "unseated": [],
    }


def test_names_stay_text_in_discords_markdown():
    (text,) = discord.texts("pairings", pairings_of([["**a**\n# b", "<@1> [x](http://y) ||z||\\"]]))
    assert text.splitlines()[1:] == [r"**Table 1** \*\*a\*\* \# b · \<\@1\> \[x\]\(http\://y\) \|\|z\|\|\\"]


def test_a_large_round_is_split_between_tables_and_loses_none():
    texts = discord.texts("pairings", pairings_of([[f"🂡 Player {n}", "Zoë"] for n in range(300)]))
    assert all(len(text.encode("utf-16-le")) <= 4000 for text in texts)
    assert all(len(text) > 1800 for text in texts[:-1])
    assert "\n".join(texts).splitlines()[1:] == [f"**Table {n + 1}** 🂡 Player {n} · Zoë" for n in range(300)]


def test_a_line_that_is_too_long_is_never_split_inside_an_escape():
    texts = discord.texts("pairings", pairings_of([["_" * 200] * 12]))
    assert max(map(len, texts)) <= 2000
    assert sum(len(re.findall(r"\\_", text)) for text in texts) == 2400
