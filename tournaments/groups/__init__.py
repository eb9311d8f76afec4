"""The groups of a phase, such as a draft's pods: who sits where, and the timers before play."""
