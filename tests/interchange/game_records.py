"""Game records as a recorder writes them, and an independent, strict check of the format."""

import re
import unicodedata

ROSTER = "Mtgr Event Site Date Round Player1 Player2 Result Format Match Game Perspective".split()  # noqa: SIM905
_RESULTS = {"1": "1-0", "2": "0-1", "d": "1/2-1/2", "*": "*"}


def game(first, second, result, number=1, **tags):
    tags = {
        "Mtgr": "0.3.0",
        "Event": "Winter Open",
        "Site": "MTGO",
        "Date": "2026.12.18",
        "Round": "1",
        "Player1": first,
        "Player2": second,
        "Result": result,
        "Format": "Modern",
        "Match": f"{'-'.join(sorted((first, second)))}-{tags.get('Round', '1')}",
        "Game": number,
        "Perspective": first,
    } | tags
    ending = {"1-0": f'concede "{second}"', "0-1": f'concede "{first}"', "1/2-1/2": "game-draw"}
    lines = [
        *(f'[{name} "{value}"]' for name, value in tags.items()),
        "",
        f'0:00 deck "{tags["Perspective"]}"',
        '0:00   main 4 "Lightning Bolt"',
        '0:00   main 20 "Mountain"',
        "0:00 pregame",
        "% a note by the recorder",
        f'0:31 turn 1 "{first}" {{went [first] 1-0}}',
        "9:12.5   " + ending.get(result, 'incomplete "connection lost"'),
        result,
    ]
    return "".join(f"{line}\n" for line in lines)


def match(first, second, results, **tags):
    """A letter for each game: the winner's seat, `d` for a draw, `*`, or `_` for one that is left out."""
    return "\n".join(
        game(first, second, _RESULTS[letter], number, **tags)
        for number, letter in enumerate(results, 1)
        if letter != "_"
    )


def file(*matches):
    return "\n".join(matches).encode()


def valid_games(data):
    """The tags of each game, once the whole file has been held to the format."""
    text = data.decode()
    assert unicodedata.is_normalized("NFC", text)
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufeff]", text)
    assert text.endswith("\n")
    blocks = text[:-1].split("\n\n")
    games = []
    for header, body in zip(blocks[::2], blocks[1::2], strict=True):
        pairs = [
            re.fullmatch(r'\[([A-Z]\w*) "((?:[^"\\]|\\["\\n])*)"\]', line, re.ASCII).groups()
            for line in header.split("\n")
        ]
        names, tags = [name for name, _ in pairs], dict(pairs)
        assert names == ROSTER + sorted(set(names) - set(ROSTER))
        *moves, closing = body.split("\n")
        assert all(re.match(r"\d+:\d\d(\.\d+)? |%", move) for move in moves)
        assert re.search(" (concede|game-draw|incomplete)", moves[-1])
        assert closing == tags["Result"] in _RESULTS.values()
        assert tags["Mtgr"] == "0.3.0"
        assert tags["Player1"] != tags["Player2"]
        assert tags["Perspective"] in (tags["Player1"], tags["Player2"])
        assert re.fullmatch(r"[\d?]{4}\.[\d?]{2}\.[\d?]{2}", tags["Date"])
        games.append(tags)
    assert len({(each["Match"], each["Game"], each["Perspective"]) for each in games}) == len(games)
    return games
