"""Scorings that were written before tiebreakers had a registry."""

from dataclasses import replace

from interchange import read_log, write_log
from scoring import SCORINGS, Column, compute_standings, explain
from scoring.fixed.pods import Pods
from scoring.fixed.points import point_params
from tests.events import event, play, uid

PLAYED = play(event("cedh", "ABCD"), "ABCD 1")


def scored_by(scoring, monkeypatch):
    monkeypatch.setitem(SCORINGS._entries, scoring.name, scoring)
    return replace(PLAYED, config=replace(PLAYED.config, scoring_logic=scoring.name))


def test_a_scoring_may_add_a_column_that_the_registry_lacks(monkeypatch):
    class Doubling(Pods):
        name = "Doubling"

        def columns(self, params):
            return (*super().columns(params), Column("twice", "2x", "Twice the points"))

        def tiebreakers(self, swiss, sheets, points, arithmetic):
            yield from super().tiebreakers(swiss, sheets, points, arithmetic)
            yield 2 * points

    saved = read_log(write_log(scored_by(Doubling(), monkeypatch))).tournament
    winner = compute_standings(saved).rows[0]

    assert winner.tiebreakers["twice"] == 2 * winner.points > 0


def test_a_scoring_for_pods_need_not_declare_a_floor(monkeypatch):
    class Plain(Pods):
        name = "Plain"
        params = (*point_params(win=7), *(param for param in Pods.params if param.name == "tiebreakers"))

    played = scored_by(Plain(), monkeypatch)
    standings, usual = compute_standings(played), compute_standings(PLAYED)

    assert standings.rows == usual.rows
    assert explain(played, standings, uid("A")) == explain(PLAYED, usual, uid("A"))
