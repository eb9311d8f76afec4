"""What a page's scripts do, for tests that have no browser."""

from html.parser import HTMLParser


def _elements(response):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(dict(attributes))
    parser.feed(response.content.decode())
    return found


def report_form(room, phone):
    """The hidden fields of the report form, as the phone shows it now."""
    names = ("key", "author", "pod", "seating", "seen")
    inputs = _elements(phone.get(room.public_url("me")))
    return {each["name"]: each["value"] for each in inputs if each.get("name") in names}


def send(room, phone, form, **choice):
    """As the outbox sends it."""
    return phone.post(room.public_url("report"), form | choice, headers={"Accept": "application/json"})


class OpenPage:
    def __init__(self, client, address):
        self.client = client
        by_id = {each.get("id"): each for each in _elements(client.get(address))}
        self.pulse = by_id["live"]["data-pulse"]
        self.query = {
            name: by_id["live-content"].get(f"data-{name}", "") for name in ("ticket", "position", "place")
        }

    def poll(self):
        """The news, None if there is none, or "ended"."""
        answer = self.client.get(self.pulse, self.query).json()
        if answer.get("ended"):
            return "ended"
        self.query["position"] = answer["position"]
        if answer["news"] and "place" in answer["news"]:
            self.query["place"] = answer["news"]["place"]["key"]
        return answer["news"]
