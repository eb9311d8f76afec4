"""The order after the playoff, and whether that gives the event a winner."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Status, Tournament
from scoring.elimination import cut_of
from scoring.playoff import Finish, replay


@dataclass(frozen=True, slots=True)
class Ending:
    order: list[str]  # Without the disqualified.
    is_unwon: bool = False  # The playoff can go no further, and nobody won it.
    named: str | None = None  # Whom staff then named the winner.

    @property
    def has_winner(self) -> bool:
        return not self.is_unwon or self.named is not None

    @property
    def notes(self) -> tuple[Message, ...]:
        if self.named:
            return (Message(gettext_noop("Nobody won the playoff, so staff named the winner.")),)
        if self.is_unwon:
            return (Message(gettext_noop("Nobody won the playoff, so first place is not a win.")),)
        return ()


def ending_of(tournament: Tournament, swiss_order: Iterable[str], as_of: int) -> Ending:
    swiss_order = list(swiss_order)
    out = {player.uid for player in tournament.players if player.status is Status.DISQUALIFIED}
    finishes: Mapping[str, Finish] = [{}, *replay(tournament, swiss_order, as_of)][-1]
    order = [uid for uid in finishes or swiss_order if uid not in out]
    if not (finishes and order) or as_of < len(tournament.rounds):
        return Ending(order)
    if not _is_unwon(tournament, swiss_order, finishes, order[0]):
        return Ending(order)
    named = tournament.named_winner if tournament.named_winner in order else None
    return Ending(sorted(order, key=lambda uid: uid != named), is_unwon=True, named=named)


def _is_unwon(
    tournament: Tournament, swiss_order: Iterable[str], finishes: Mapping[str, Finish], leader: str
) -> bool:
    last = tournament.rounds[-1]
    through = [uid for uid, finish in finishes.items() if finish.advances]
    if last.pending_pods or tournament.open_round:
        return False
    if any(tournament.players_by_uid[uid].status is Status.ACTIVE for uid in through):
        return False
    if len(through) != 1 or finishes[leader] is Finish.NO_SHOW:
        return True
    # One who has left is still the champion, unless the bracket only walked them past another who had left.
    cut = cut_of(tournament, swiss_order)
    games = [game for game in cut.played.values() if game.winner == through[0]] if cut else []
    return any(
        game.number == last.number
        and len(game.players) == 2
        and not game.pod
        and game.winner not in last.byes
        for game in games
    )
