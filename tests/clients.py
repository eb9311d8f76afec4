"""An organizer and phones that reach a real server over HTTP."""

import re
import subprocess
from html import unescape
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from tests.servers import PATIENCE_SECONDS, wait_until

PASSWORD = "seven tables and a bye"


class Browser:
    """Keeps cookies, and follows no redirect."""

    def __init__(self, server, cookies=None):
        self.server = server
        self.cookies = dict(cookies or {})

    def get(self, path):
        return self._request("GET", path, None, {})

    def post(self, path, fields, **headers):
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"]})
        return self._request(
            "POST", path, body, {"Content-Type": "application/x-www-form-urlencoded", **headers}
        )

    def _request(self, method, path, body, headers):
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        answer = self.server.request(method, path, body, headers=headers)
        for header in answer.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(header).items()}
        return answer


def first_organizer(server, username="organizer"):
    """Their browser, signed in by the link that the server printed."""
    browser, path = Browser(server), urlsplit(server.first_organizer_link).path
    browser.get(path)
    answer = browser.post(path, {"username": username, "password1": PASSWORD, "password2": PASSWORD})
    assert answer.status == 302, answer.body
    return browser


def reset_command(server, username):
    """As "I forgot my password" gives it."""
    page = server.request("GET", "/password/").body.decode()
    return unescape(re.search(r'id="reset-command">(.*?)<', page)[1]).replace("USERNAME", username)


def in_new_terminal(command, folder, **variables):
    """What the command prints, given only the system's PATH."""
    environment = {"PATH": "/usr/bin:/bin", **variables}
    done = subprocess.run(
        command,
        shell=True,
        env=environment,
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def assert_resets_a_password(server, link):
    """Which also signs the account's other browsers out."""
    assert link.startswith(server.environment.get("PODIUM_URL", server.url) + "/")
    browser = Browser(server)
    form = browser.get(urlsplit(link).path).headers["Location"]
    browser.get(form)
    assert browser.post(form, dict.fromkeys(["new_password1", "new_password2"], PASSWORD * 2)).status == 302
    assert browser.get("/account/").status == 200


def elements(answer):
    """The attributes of each tag on a page."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(dict(attributes))
    parser.feed(answer.body.decode())
    return found


class Phone(Browser):
    """With its page open, and a report ready that it can send any number of times."""

    def __init__(self, server, page, cookies):
        super().__init__(server, cookies)
        self.page = page
        names = ("key", "author", "pod", "seating", "seen")
        fields = elements(self.get(self.page))
        self._form = {each["name"]: each["value"] for each in fields if each.get("name") in names}

    def report(self, result):
        return self.post(f"{self.page}report/", {**self._form, "result": result}, Accept="application/json")


class Event:
    """One event, through the API."""

    def __init__(self, server, token, event_id):
        self.server, self.token, self.id = server, token, event_id

    @classmethod
    def create(cls, server, token, preset, players, **settings):
        """`players` is their names, or how many to make up."""
        body = {"name": f"Saturday {preset}", "preset": preset}
        created = server.request("POST", "/api/v1/tournaments/", body, token=token)
        assert created.status == 201, created.body
        event = cls(server, token, created.json()["id"])
        event.call("PATCH", "settings/", settings)
        names = [f"Player {number}" for number in range(players)] if isinstance(players, int) else players
        event.call("POST", "players/", {"names": names})
        return event

    def on(self, server):
        return Event(server, self.token, self.id)

    def request(self, method, path, body=None):
        return self.server.request(method, f"/api/v1/tournaments/{self.id}/{path}", body, token=self.token)

    def call(self, method, path, body=None):
        answer = self.request(method, path, body)
        assert answer.status < 300, (method, path, answer.status, answer.body)
        return answer.json() if answer.body else None

    def get(self, path):
        return self.call("GET", path)

    def phone(self, uid):
        browser = Browser(self.server)
        page = browser.get(self.call("POST", f"players/{uid}/link/")["path"]).headers["Location"]
        return Phone(self.server, page, browser.cookies)

    def start_round(self):
        number = self.call("POST", "rounds/")["number"]
        return self.call("POST", f"rounds/{number}/publish/")

    def enter(self, number, table, seat=1, games=2, **ruling):
        """The player in that seat wins so many games. Returns the answer, whatever it is."""
        body = {"games": [{"winners": [table["players"][seat - 1]]}] * games, **ruling}
        return self.request("PUT", f"rounds/{number}/tables/{table['table']}/result/", body)

    def finish_round(self, number, games=2):
        for table in self.get(f"rounds/{number}/")["tables"]:
            if not table["result"]:
                answer = self.enter(number, table, games=games)
                assert answer.status == 200, answer.body

    def play_round(self, games=2):
        self.finish_round(self.start_round()["number"], games)

    def fresh_standings(self):
        def rows():
            standings = self.get("standings/")
            return not standings["stale"] and standings["rows"]

        return wait_until(rows, "fresh standings")
