"""Scorings where players wager part of a stack."""
