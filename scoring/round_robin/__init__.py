"""Standings where everyone in a group meets everyone else."""
