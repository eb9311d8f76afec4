from tests.tournaments.room import Room
from tournaments.achievements.commands import claiming, ruling
from tournaments.achievements.queries import claims_in
from tournaments.seasons.commands.events import set_season
from tournaments.seasons.commands.seasons import create_season


class Night(Room):
    """An event in a season whose achievements are "blood" for 1 point, and "combo" for -2."""

    def __init__(self, room):
        super().__init__(room.owner, room.tournament)
        self.season = create_season(self.owner, self.tournament.store, "Spring")
        self.season.achievements.create(uid="blood", name="First blood", points=1)
        self.season.achievements.create(uid="combo", name="Endless combo", points=-2)
        self.do(set_season, self.season)

    def claim(self, author, achievement="blood", about=None, occurrence=1, pod=None):
        author = self.player(author)
        pod = pod or author.seats.latest("round__number").pod
        named = self.player(about).uid if about else ""
        return claiming.claim_achievement(author, self.tournament, pod.uid, achievement, named, occurrence)[0]

    def answer(self, name, claim, agrees=True):
        claiming.answer_claim(self.player(name), self.tournament, claim.pk, agrees=agrees)

    def withdraw(self, name, claim):
        claiming.withdraw_claim(self.player(name), self.tournament, claim.pk)

    def give(self, names, achievement="blood", round_number=1, times=1, by=None):
        uids = [self.player(name).uid for name in names]
        return ruling.give_achievement(
            by or self.owner, self.tournament, achievement, uids, round_number, times
        )

    @property
    def claims(self):
        found = claims_in(self.tournament).order_by("pk")
        return [f"{claim.player} {claim.achievement_uid} {claim.state}" for claim in found]

    @property
    def last_change(self):
        return self.tournament.changes.latest("pk")
