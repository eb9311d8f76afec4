"""One form that arrives twice at once: at one server on a laptop, and at two web processes when hosted."""

from functools import partial
from urllib.parse import urlencode

from tests.clients import Browser, elements
from tests.faults.test_races import ROUNDS, together


def test_a_form_that_arrives_twice_at_once_acts_once_and_both_get_its_answer(site):
    event = site.new_event(2)
    judge, invitation = (
        Browser(site.web),
        event.call("POST", "staff/", {"name": "Jo", "role": "judge"})["path"],
    )
    judge.get(invitation)
    assert judge.post(invitation, {}).status == 302
    player = f"/events/{event.id}/players/{event.get('players/')['results'][0]['uid']}/"
    links = set()
    for _ in range(ROUNDS):
        token = next(
            each for each in elements(judge.get(player)) if each.get("name") == "csrfmiddlewaretoken"
        )
        body = urlencode({token["name"]: token["value"]})
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(map("=".join, judge.cookies.items())),
        }
        first, second = together(
            *(
                partial(web.request, "POST", f"{player}link/", body, headers=headers)
                for web in (site.web, site.other_web)
            )
        )
        assert (first.status, first.body) == (200, second.body)
        links |= {each["href"] for each in elements(first) if each.get("id") == "personal-link"}
    assert len(links) == ROUNDS
