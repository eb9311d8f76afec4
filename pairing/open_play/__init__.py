"""Open play: from a queue, a time and a seed to the pods that start now."""

from pairing.open_play.floor import Floor
from pairing.open_play.matchmaker import plan_pods, suggested_pods
from pairing.open_play.queue import NewPod, Offer, Plan, Queue, Seeker, Wait, queue_of, tags_of

__all__ = [
    "Floor",
    "NewPod",
    "Offer",
    "Plan",
    "Queue",
    "Seeker",
    "Wait",
    "plan_pods",
    "queue_of",
    "suggested_pods",
    "tags_of",
]
