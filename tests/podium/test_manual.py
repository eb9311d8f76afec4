import re
from urllib.parse import urljoin

from podium.manual import pages


def test_every_link_between_pages_leads_to_a_page_and_a_heading(client):
    shown = {f"/manual/{topic}.md": client.get(f"/manual/{topic}.md").text for topic in pages()}
    links = {
        urljoin(address, link)
        for address, topic in zip(shown, pages(), strict=True)
        for link in re.findall(r'href="([^":]+)"', pages()[topic].html)
    }
    assert len(links) > 10
    targets = (link.partition("#") for link in links)
    assert [
        (a, anchor) for a, _, anchor in targets if f'id="{anchor or "main"}"' not in shown.get(a, "")
    ] == []


def test_the_manual_opens_on_running_an_event_with_no_account(client):
    assert '<h1 id="running-an-event">' in client.get("/manual/").text
    assert client.get("/manual/nothing.md").status_code == 404
