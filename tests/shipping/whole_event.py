"""What any installation must be able to do from nothing."""

from tests.clients import Event, elements, first_organizer


def run_whole_event(server, folder):
    """Three Swiss rounds and a top 2, reported from phones, then its pages and its files."""
    organizer = first_organizer(server)
    event = Event.create(server, server.token(), "mtg", 6, n_rounds=3, top_cut=2)
    for _ in range(4):
        tables = event.start_round()["tables"]
        for table in tables:
            phone = event.phone(table["players"][0])
            assert phone.report("2-0").status == 200
    event.call("PUT", "finished/")
    assert event.fresh_standings()[0]["uid"] == tables[0]["players"][0]

    public = event.get("")["public_path"]
    pages = ("/", "/manual/", f"/events/{event.id}/", f"{public}standings/", f"{public}playoff/")
    answers = [phone.get(phone.page), *map(organizer.get, pages)]
    assert {answer.status for answer in answers} == {200}
    links = {tag.get("src") or tag.get("href") or "" for answer in answers for tag in elements(answer)}
    static = {link: organizer.get(link).status for link in links if link.startswith("/static/")}
    assert set(static.values()) == {200}, static
    assert event.request("GET", "export/standings/xlsx/").body.startswith(b"PK")
    assert server.request("GET", "/api/v1/openapi.json", token=event.token).status == 200

    log = folder / "event.json"
    log.write_bytes(event.request("GET", "export/log/").body)
    for command in (("validate", log), ("standings", log), ("backup", folder / "backup.zip")):
        done = server.podium(*command)
        assert done.returncode == 0, done.stderr
    assert "Traceback" not in server.output
