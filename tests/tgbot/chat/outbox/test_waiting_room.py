"""Who is let in to queue for the overall limit, at its default of 25 calls a second."""

from tgbot.chat.outbox.waiting_room import Place, Urgency, WaitingRoom


def fill(room: WaitingRoom, urgency: Urgency) -> list[Place]:
    places = [("busy", user) for user in range(100)]
    return [place for place in places if room.enter(place, urgency)]


def test_a_burst_of_copies_need_not_wait_unless_somebody_does() -> None:
    room = WaitingRoom(0.04, float, [].append)
    inside = fill(room, Urgency.COPY)
    assert len(inside) == 37
    room.wait(("other", 1), Urgency.COPY)
    room.leave(inside[0])
    assert not room.enter(("third", 1), Urgency.COPY)


def test_greetings_make_no_burst() -> None:
    assert len(fill(WaitingRoom(0.04, float, [].append), Urgency.GREETING)) == 12


def test_a_turn_goes_first_then_results_then_copies_and_a_groups_chats_go_together() -> None:
    let_in: list[Place] = []
    room = WaitingRoom(0.04, float, let_in.append)
    inside = fill(room, Urgency.HAND)
    for group, urgency in ("copy", Urgency.COPY), ("result", Urgency.RESULT):
        for user in (1, 2, 3):
            room.wait((group, user), urgency)
    room.wait(("turn", 1), Urgency.HAND)
    for place in inside:
        room.leave(place)
    assert let_in == [("turn", 1), ("result", 1), ("copy", 1)]
    assert not any(room.lines.values())
