"""The whole playoff as data to draw, with the stages still to come."""

from collections.abc import Iterator
from dataclasses import replace

from pairing.inputs import Uids
from pairing.playoffs.course import Course
from pairing.playoffs.elimination import EliminationCourse, course_of
from pairing.playoffs.elimination_drawing import draw
from pairing.playoffs.picture import BracketEntry, BracketSlot, BracketStage
from rulebook.divisions import only
from rulebook.schedule import playoff_plan
from rulebook.snapshot import Game, Round, Tournament
from scoring import Standings


def bracket(tournament: Tournament, standings: Standings | None = None) -> tuple[BracketStage, ...]:
    """Before the playoff begins it shows seeds and no players. `standings` save computing the Swiss order.

    With divisions it is that of the view that is given, or else of the last division.
    """
    tournament = only(tournament, "")
    if not tournament.playoff_rounds and not playoff_plan(tournament.config):
        return ()
    if tournament.open_round is not None:
        tournament = replace(tournament, rounds=tournament.rounds[:-1])
    course = course_of(tournament, standings)
    if isinstance(course, EliminationCourse):
        return tuple(draw(course))
    stages = [_played(course, *entry) for entry in zip(tournament.playoff_rounds, course.played, strict=True)]
    stages += _to_come(course)
    if not course.playoff.reseeds:
        for index, following in enumerate(stages[1:]):
            slots, count = stages[index].slots, len(following.slots)
            linked = (replace(slot, feeds=place * count // len(slots)) for place, slot in enumerate(slots))
            stages[index] = replace(stages[index], slots=tuple(linked))
    return tuple(
        replace(stage, depth=depth, is_decisive=stage is stages[-1]) for depth, stage in enumerate(stages)
    )


def _played(course: Course, round_: Round, slots: list[Uids]) -> BracketStage:
    advanced = course.advanced_from(round_.number)
    drawn = []
    for slot in slots:
        pod = round_.pod_of.get(slot[0]) if slot else None
        game = pod.games[0] if pod and pod.games else Game(())
        entries = tuple(
            BracketEntry(
                uid,
                course.seeds.index(uid) + 1,
                uid in advanced,
                score=game.scores.get(uid),
                place=game.places.get(uid),
            )
            for uid in slot
        )
        drawn.append(BracketSlot(entries, pod.table if pod else None, is_bye=bool(slot) and pod is None))
    return BracketStage(round_.stage, tuple(drawn), round_.number)


def _to_come(course: Course) -> Iterator[BracketStage]:
    rounds, stages = course.tournament.playoff_rounds, course.stages_left
    if not rounds and len(course.active) < 2:
        stages = playoff_plan(course.tournament.config)
    for index, stage in enumerate(stages):
        is_next = index == 0
        size = (
            len(course.active)
            if is_next and not rounds and 1 < len(course.active) < stage.size
            else stage.size
        )
        # Dealing seed numbers in place of players gives the stage's outline.
        outline = course.playoff.deal(stages[index:], tuple(str(seed + 1) for seed in range(size)))
        if is_next and rounds and not (course.playoff.reseeds and rounds[-1].pending_pods):
            slots = [_known(course, slot) for slot in course.next_slots()]
        else:
            numbered = is_next and not rounds
            slots = [
                BracketSlot(
                    tuple(BracketEntry(seed=int(s) if numbered else None) for s in slot),
                    is_bye=len(slot) == 1,
                )
                for slot in outline
            ]
        yield BracketStage(stage.size, tuple(slots))


def _known(course: Course, slot: Uids) -> BracketSlot:
    entries = tuple(BracketEntry(uid, course.seeds.index(uid) + 1) for uid in slot)
    if course.tournament.rounds[-1].pending_pods:
        return BracketSlot((*entries, BracketEntry(), BracketEntry())[:2])
    return BracketSlot(entries, is_bye=len(entries) == 1)
