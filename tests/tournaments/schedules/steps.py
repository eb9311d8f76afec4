def play_out(api, room):
    """Follow the console's next step to the end, and return who met whom by name."""
    room.finish_round()
    while api.get(room.api_url("next-step/")).json()["step"] in ("pair", "publish"):
        room.start_round()
        room.finish_round()
    names = room.event.display_names
    pods = (pod for round_ in room.event.rounds for pod in round_.pods)
    return sorted("".join(sorted(names[each] for each in pod.players)) for pod in pods)
