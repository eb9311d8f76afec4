"""Games for two that differ only in their settings. Another is one more entry here."""

from rulebook.config import SMALL_ONES_JOIN, TOGETHER, Config, Division
from rulebook.messages import gettext_noop
from rulebook.presets.base import ANY_GAME, MORE_GAMES, Minimum, Preset
from rulebook.rulesets.any_duel import DOUBLE_LOSS_ONLY, DRAW_ONLY, EITHER, NO_WINNER, AnyDuel
from rulebook.rulesets.base import Length, lengths

_MAGICS_TIEBREAKERS = ["omw", "gw", "ogw"]
_LORCANA_LENGTHS = lengths(
    (0, 1, 0), (3, 3, 0), (9, 4, 4), (17, 5, 8), (33, 6, 8), (65, 7, 8), (129, 8, 8), (227, 9, 8)
)


def _game(
    name: str,
    label: str,
    summary: str,
    *,
    games_to_win: int,
    minutes: int,
    scoring: dict[str, object],
    lengths: tuple[tuple[int, Length], ...] = (),
    group: str = MORE_GAMES,
    checked_against: str = "",
    minimum: Minimum | None = None,
    no_winner: str = DRAW_ONLY,
    divisions: tuple[str, ...] = (),
    **options: object,
) -> Preset:
    config = Config(
        ruleset=AnyDuel.name,
        pod_sizes=(2,),
        scoring_logic=AnyDuel.default_scoring,
        scoring_params={"win_points": 3, "draw_points": 1, "bye_points": 3, **scoring},
        n_rounds=4,
        max_byes=1,
        game_params={NO_WINNER.name: no_winner},
        match_defaults={"games_to_win": games_to_win},
        options={"game_name": label, "round_minutes": minutes, **options},
        divisions=tuple(map(Division, divisions)),
        division_pairing=SMALL_ONES_JOIN if divisions else TOGETHER,
    )
    return Preset(name, label, summary, config, lengths, group, checked_against, minimum)


PRESETS = (
    _game(
        "pokemon",
        gettext_noop("Pokémon TCG"),
        gettext_noop("Best of three, ranked by opponents' win percentages, in age divisions. 50 minutes."),
        games_to_win=2,
        minutes=50,
        no_winner=EITHER,
        divisions=("Junior", "Senior", "Masters"),
        scoring={
            "tiebreak_order": ["owp", "oowp", "head_to_head_of_two"],
            "tiebreak_floor": "0.25",
            "dropped_cap": "0.75",
            "freeze_dropped": True,
        },
        lengths=lengths(
            (0, 1, 0),
            (3, 3, 0),
            (9, 4, 4),
            (13, 5, 4),
            (21, 5, 8),
            (33, 6, 8),
            (65, 7, 8),
            (129, 8, 8),
            (227, 9, 8),
            (410, 10, 8),
        ),
        checked_against=gettext_noop("the order of three events that were run in TOM"),
        minimum=Minimum(players=4, rounds=3),
        cut_games_to_win=2,
    ),
    _game(
        "swu",
        gettext_noop("Star Wars: Unlimited"),
        gettext_noop("Best of three, with OMW, GW and OGW floored at 1/3. 55 minutes."),
        games_to_win=2,
        minutes=55,
        scoring={"tiebreak_order": _MAGICS_TIEBREAKERS, "tiebreak_floor": "1/3"},
        lengths=lengths(
            (0, 1, 0), (3, 2, 0), (5, 3, 0), (9, 4, 4), (17, 5, 8), (33, 6, 8), (65, 7, 8), (129, 8, 8)
        ),
        checked_against=gettext_noop("the order and tiebreakers of one event on Melee"),
        last_round_by_standing=True,
        by_standing_needs_cut=True,
    ),
    _game(
        "lorcana",
        gettext_noop("Disney Lorcana"),
        gettext_noop("Best of three, with OMW, GW and OGW floored at 0.33. 50 minutes."),
        games_to_win=2,
        minutes=50,
        scoring={"tiebreak_order": _MAGICS_TIEBREAKERS, "tiebreak_floor": "0.33"},
        lengths=_LORCANA_LENGTHS,
    ),
    _game(
        "riftbound",
        gettext_noop("Riftbound"),
        gettext_noop("Best of three, with OMW, GW and OGW floored at 0.33. 60 minutes."),
        games_to_win=2,
        minutes=60,
        scoring={"tiebreak_order": _MAGICS_TIEBREAKERS, "tiebreak_floor": "0.33"},
        lengths=_LORCANA_LENGTHS,
    ),
    _game(
        "flesh-and-blood",
        gettext_noop("Flesh and Blood"),
        gettext_noop("One game. A win is 1 point and a draw none, and early wins break ties. 55 minutes."),
        games_to_win=1,
        minutes=55,
        scoring={
            "win_points": 1,
            "draw_points": 0,
            "bye_points": 1,
            "tiebreak_order": ["ctb", "pml", "opml", "octb"],
            "tiebreak_floor": "0",
        },
        lengths=lengths(
            (0, 1, 0),
            (3, 3, 0),
            (9, 5, 4),
            (17, 5, 8),
            (33, 6, 8),
            (65, 7, 8),
            (129, 8, 8),
            (225, 9, 8),
            (385, 10, 8),
        ),
    ),
    _game(
        "one-piece",
        gettext_noop("One Piece Card Game"),
        gettext_noop("One game in 30 minutes, and a double loss if unfinished. A cut is best of three."),
        games_to_win=1,
        minutes=30,
        cut_minutes=60,
        cut_games_to_win=2,
        no_winner=DOUBLE_LOSS_ONLY,
        scoring={"tiebreak_order": ["omw", "oomw"], "tiebreak_floor": "0.33"},
    ),
    _game(
        "yugioh",
        gettext_noop("Yu-Gi-Oh!"),
        gettext_noop("Best of three, with a double loss in place of a draw. 50 minutes."),
        games_to_win=2,
        minutes=50,
        no_winner=DOUBLE_LOSS_ONLY,
        scoring={"tiebreak_order": ["pooled_owp", "pooled_oowp", "late_losses"], "tiebreak_floor": "0"},
        lengths=lengths(
            (0, 1, 0), (3, 3, 0), (9, 4, 4), (17, 5, 4), (33, 6, 8), (65, 7, 8), (129, 8, 8), (257, 9, 8)
        ),
    ),
    _game(
        "custom",
        gettext_noop("Another game, for two"),
        gettext_noop("You name the game, and choose its points, match length, clock and tiebreakers."),
        games_to_win=1,
        minutes=50,
        no_winner=EITHER,
        scoring={"tiebreak_order": ["omw", "oomw", "head_to_head"], "tiebreak_floor": "0.33"},
        group=ANY_GAME,
        game_name="",
    ),
)
