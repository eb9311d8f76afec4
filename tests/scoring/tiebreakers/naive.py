"""The tiebreakers as the manual defines them, one player at a time. It shares no code with `scoring`."""

from fractions import Fraction
from functools import cache

from rulebook.snapshot import Outcome

WIN, DRAW, LOSS, BYE = Outcome.WIN, Outcome.DRAW, Outcome.LOSS, Outcome.BYE
SCORES = {WIN: 1, BYE: 1, DRAW: Fraction(1, 2), LOSS: 0}
NEVER_FROZEN = ("head_to_head", "head_to_head_of_two", "rounds_missed")


def mean(values, empty=0):
    values = list(values)
    return Fraction(sum(values)) / len(values) if values else empty


def share(earned, possible):
    return Fraction(earned) / possible if possible else 0


class Naive:
    """Each method named for a key gives a player's value after round `n`."""

    def __init__(self, event, as_of=None):
        self.event, self.params = event, {"loss_points": 0, **event.config.scoring_params}
        self.as_of = len(event.rounds) if as_of is None else as_of
        self.floor = Fraction(self.params["tiebreak_floor"])
        self.value, self.played = cache(self.value), cache(self.played)

    def value(self, key, uid, n):
        if self.params.get("freeze_dropped") and key not in NEVER_FROZEN:
            n = self.last(uid, n) or n
        return getattr(self, key)(uid, n)

    def played(self, uid, n):
        return [(r, r.outcomes[uid]) for r in self.event.rounds[:n] if r.outcomes.get(uid) in SCORES]

    def count(self, uid, n, *outcomes):
        return sum(outcome in outcomes for _, outcome in self.played(uid, n))

    def last(self, uid, n):
        return max((r.number for r in self.event.rounds[:n] if uid in r.participants), default=0)

    def matches(self, uid, n):
        at_table = [(r.pod_of[uid], o) for r, o in self.played(uid, n) if uid in r.pod_of and o is not BYE]
        return [(other, SCORES[o]) for pod, o in at_table for other in pod.players if other != uid]

    def opponents(self, uid, n):
        return [other for other, _ in self.matches(uid, n)]

    def points(self, uid, n):
        return sum(self.params[f"{o}_points"] for r, o in self.played(uid, n) if uid not in r.game_losses)

    def on_offer(self, uid, n):
        return self.params["win_points"] * len(self.played(uid, n))

    def score(self, uid, n):
        return sum(SCORES[outcome] for _, outcome in self.played(uid, n))

    def held(self, rate, has_left=False):
        caps = [self.params.get("tiebreak_cap"), has_left and self.params.get("dropped_cap")]
        return max(self.floor, min([rate, *map(Fraction, filter(None, caps))]))

    def opponents_rate(self, rate, uid, n, empty):
        rates = (self.held(rate(o), self.last(o, self.as_of) < self.as_of) for o in self.opponents(uid, n))
        return mean(rates, empty)

    def opponents_value(self, key, uid, n, empty=0):
        return mean((self.value(key, other, n) for other in self.opponents(uid, n)), empty)

    def game_rate(self, uid, n):
        games = [(uid,)] * 2 * self.count(uid, n, BYE)
        for r, outcome in self.played(uid, n):
            if outcome is not BYE and uid in r.pod_of and r.pod_of[uid].result:
                games += [game.winners for game in r.pod_of[uid].games] or [r.pod_of[uid].result]
        return share(sum(3 if won == (uid,) else uid in won for won in games), 3 * len(games))

    def omw(self, uid, n):
        return self.opponents_rate(
            lambda o: share(self.points(o, n), self.on_offer(o, n)), uid, n, self.floor
        )

    def gw(self, uid, n):
        return self.held(self.game_rate(uid, n))

    def ogw(self, uid, n):
        return self.opponents_rate(lambda other: self.game_rate(other, n), uid, n, self.floor)

    def oomw(self, uid, n):
        return self.opponents_value("omw", uid, n, self.floor)

    def owp(self, uid, n):
        def rate(other):
            wins = self.count(other, n, WIN) + Fraction(self.count(other, n, DRAW), 2)
            return share(wins, self.count(other, n, WIN, DRAW, LOSS) + self.rounds_missed(other, n))

        return self.opponents_rate(rate, uid, n, 0)

    def oowp(self, uid, n):
        return self.opponents_value("owp", uid, n)

    def level_with(self, uid, n, key):
        order = self.params["tiebreak_order"]

        def standing(player):
            before = [self.value(each, player.uid, n) for each in order[: order.index(key)]]
            return self.points(player.uid, n) + player.adjustment, before

        own = standing(self.event.players_by_uid[uid])
        return [player.uid for player in self.event.players if standing(player) == own]

    def head_to_head(self, uid, n):
        level = self.level_with(uid, n, "head_to_head")
        return sum(score for other, score in self.matches(uid, n) if other in level)

    def head_to_head_of_two(self, uid, n):
        level = self.level_with(uid, n, "head_to_head_of_two")
        return sum(score for other, score in self.matches(uid, n) if other in level and len(level) == 2)

    def matches_won(self, uid, n):
        return self.count(uid, n, WIN, BYE)

    def buchholz(self, uid, n):
        return sum(self.points(other, n) for other in self.opponents(uid, n))

    def sonneborn_berger(self, uid, n):
        return sum(score * self.score(other, n) for other, score in self.matches(uid, n))

    def koya(self, uid, n):
        most = max(len(self.played(player.uid, n)) for player in self.event.players)
        return sum(score for other, score in self.matches(uid, n) if 2 * self.score(other, n) >= most)

    def sos(self, uid, n):
        return mean(share(self.points(o, n), len(self.played(o, n))) for o in self.opponents(uid, n))

    def esos(self, uid, n):
        return self.opponents_value("sos", uid, n)

    def ctb(self, uid, n):
        return self.ctb(uid, n - 1) / 4 + self.points(uid, n) if n else Fraction(0)

    def pml(self, uid, n):
        return share(self.count(uid, n, LOSS), self.count(uid, n, WIN, DRAW, LOSS))

    def opml(self, uid, n):
        return self.opponents_value("pml", uid, n)

    def octb(self, uid, n):
        return self.opponents_value("ctb", uid, n)

    def pooled(self, uids, n):
        rate = share(sum(self.points(uid, n) for uid in uids), sum(self.on_offer(uid, n) for uid in uids))
        return min(999, int(1000 * rate))

    def pooled_owp(self, uid, n):
        return self.pooled(self.opponents(uid, n), n)

    def pooled_oowp(self, uid, n):
        return self.pooled([far for other in self.opponents(uid, n) for far in self.opponents(other, n)], n)

    def late_losses(self, uid, n):
        return sum(r.number**2 for r, outcome in self.played(uid, n) if outcome is LOSS)

    def rounds_missed(self, uid, n):
        return sum(uid not in r.participants for r in self.event.rounds[: self.last(uid, n)])
