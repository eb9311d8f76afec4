"""The cut. A file lists its games, but neither the kind of bracket nor who was still in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from interchange.imported import Warnings
from interchange.netrunner.building import RULESET, build_round
from interchange.netrunner.filed import Entrants, FiledRound
from interchange.nrtm.own_key import Unplayed
from interchange.nrtm.pairings import Pairing
from rulebook.cuts import DOUBLE, FINAL, SINGLE, THIRD_PLACE
from rulebook.params import Values
from rulebook.rulesets.netrunner import ALWAYS_DOUBLE, SMALLEST_DOUBLE
from rulebook.snapshot import Round, Status

MAX_CUT = max(RULESET.stage_sizes)


def cut_rounds(
    listed: Iterable[Sequence[Pairing]], unplayed: Sequence[Unplayed], entrants: Entrants
) -> list[FiledRound]:
    """A round in which someone plays twice becomes two. A game that lacks a player is yet to be paired."""
    rounds: list[FiledRound] = []
    for number, pairings in enumerate(listed):
        start = len(rounds)
        free_from: dict[str, int] = {}
        for pairing in sorted(pairings, key=lambda pairing: pairing.number or 0):
            if len(pairing.seats) == 2:
                index = max(free_from.get(uid, start) for uid in pairing.players)
                if index == len(rounds):
                    rounds.append(FiledRound())
                rounds[index].check_free(pairing.node, pairing.players, entrants)
                rounds[index].seat(pairing.cut_table())
                free_from |= dict.fromkeys(pairing.players, index + 1)
        if number < len(unplayed):
            if start == len(rounds):
                rounds.append(FiledRound())
            _add_unplayed(rounds[start], unplayed[number], entrants)
    return rounds


def _add_unplayed(round_: FiledRound, unplayed: Unplayed, entrants: Entrants) -> None:
    for id_node in unplayed.byes:
        round_.check_free(id_node, [entrants.find(id_node)], entrants)
        round_.give_bye(entrants.find(id_node))
    for id_node in unplayed.forfeits:
        round_.give_bye(entrants.find(id_node), worth=0)


def _losers(round_: FiledRound) -> list[str]:
    return [table.players[table.scores.index(0)] for table in round_.tables if table.scores]


@dataclass(frozen=True)
class Cut:
    size: int  # As the file states it.
    rounds: Sequence[FiledRound]
    stated_seeds: Mapping[str, int | None]  # For those whose final place is decided.
    # Only Podium's own files state these.
    all_seeds: tuple[str, ...] = ()
    stated_double: bool | None = None
    plays_for_third: bool = False

    def game_params(self, players: int) -> Values:
        """The settings that give this kind of cut to so many players."""
        if not self.is_double:
            return {"cut_format": SINGLE} | ({THIRD_PLACE.name: True} if self.plays_for_third else {})
        return {"cut_format": ALWAYS_DOUBLE if self.rounds and players < SMALLEST_DOUBLE else DOUBLE}

    @property
    def is_double(self) -> bool:
        if self.plays_for_third:
            return False
        beaten: set[str] = set()
        for round_ in self.rounds:
            if beaten & round_.present:
                return True
            beaten.update(_losers(round_))
        if self.stated_double is not None:
            return self.stated_double
        if self._has_second_life():
            return True
        if len(self.rounds) > 1 or 0 < self.size < SMALLEST_DOUBLE:
            return False
        # The two kinds begin alike, but in only one has a first loss settled a place.
        return not beaten or beaten != set(self.stated_seeds)

    def _has_second_life(self) -> bool:
        """Whether a file that gives places as they are settled still holds one open for someone beaten."""
        finished = [round_ for round_ in self.rounds if round_.is_reported]
        unplaced = {uid for round_ in finished for uid in round_.present} - self.stated_seeds.keys()
        beaten = {uid for round_ in finished for uid in _losers(round_)}
        return bool(self.stated_seeds and unplaced & beaten and unplaced - beaten)

    def without_unplayed_end(self) -> "Cut":
        """For a cut whose places are all given: a last round with no result was never needed."""
        is_idle = bool(self.rounds) and not (self.rounds[-1].is_reported or _losers(self.rounds[-1]))
        return replace(self, rounds=self.rounds[:-1]) if is_idle else self

    def seeds(self, entrants: Entrants) -> tuple[str, ...]:
        """The seeds that the file leaves out go by Swiss rank, which is the order of `entrants`."""
        if not self.rounds:
            return ()
        known = set(self.stated_seeds).union(*(round_.present for round_ in self.rounds))
        if known.issubset(self.all_seeds):
            return self.all_seeds
        others = [u for u, p in entrants.players.items() if u not in known and p.status is Status.ACTIVE]
        known.update(others[: max(0, self.size - len(known))])
        stated = sorted((seed, uid) for uid, seed in self.stated_seeds.items() if seed)
        order = [uid for uid in entrants.players if uid in known and not self.stated_seeds.get(uid)]
        for seed, uid in stated:
            order.insert(seed - 1, uid)
        return tuple(order)

    def build(
        self, entrants: Entrants, seeds: Sequence[str], after: int, warnings: Warnings
    ) -> tuple[tuple[Round, ...], bool]:
        """The rounds that follow round `after`, and whether they have left a winner."""
        lives = 2 if self.is_double else 1
        last_game = {uid: index for index, round_ in enumerate(self.rounds) for uid in round_.present}
        losses: Counter[str] = Counter()
        rounds, still_in = [], list(seeds)
        for index, filed in enumerate(self.rounds):
            # Whoever has a final place and no further game has withdrawn.
            still_in = [
                uid
                for uid in still_in
                if last_game.get(uid, -1) >= index or (losses[uid] < lives and uid not in self.stated_seeds)
            ]
            round_ = build_round(entrants.event_uid, after + index + 1, filed, 1, warnings)
            round_ = _with_field(round_, still_in, entrants)
            is_for_third = self.plays_for_third and any(losses[uid] for uid in filed.present)
            rounds.append(replace(round_, stage=FINAL) if is_for_third else round_)
            losses.update(_losers(filed))
        left = sum(losses[uid] < lives for uid in still_in)
        return tuple(rounds), bool(rounds) and self.rounds[-1].is_reported and left <= 1


def _with_field(round_: Round, still_in: Sequence[str], entrants: Entrants) -> Round:
    out = sorted(entrants.players.keys() - set(still_in))
    return replace(
        round_,
        stage=len(still_in),
        logic=RULESET.playoff_logic,
        # Or else a round of byes alone would look as if it had yet to be seated.
        sitting_out=tuple(uid for uid in still_in if uid not in round_.outcomes and not round_.pods),
        dropped=tuple(uid for uid in out if entrants.players[uid].status is not Status.ACTIVE),
        disabled=tuple(uid for uid in out if entrants.players[uid].status is Status.ACTIVE),
    )
