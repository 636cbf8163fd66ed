"""Proof that each check can fail: the bot is sabotaged, and the simulation must object."""

import pytest

from tests.simulation import sabotages as break_it
from tests.simulation.crowds import Crowd
from tests.simulation.episode import simulate

# Short clocks run out often, and with a loose overall limit a group's own is the one to bind.
CHAT = {"turn_seconds": 15, "global_rate": 30, "pause_seconds": 2, "copies": 2, "groups": 2}
CHAT |= {"polls": False, "on_redis": False, "has_pages": False, "minutes": 5, "heals": False}
CHAT |= {"has_private": False}
PRIVATE = {"has_private": True, "groups": 1}
PAGES, POLLING, REDIS = {"has_pages": True}, {"polls": True}, {"on_redis": True}
TO_THE_END = {"minutes": 1, "heals": True}
CROWDED = {"groups": 5, "dwells_on": "set_clock"}  # Many hands, and no outage to hold them up.
FIELD, LINE = ({"crowd": Crowd(kind, in_club=False), "copies": 1} for kind in (True, False))
SLOWLY = TO_THE_END | {"turn_seconds": 60, "pause_seconds": 8}  # A field outlasts the faults.
DOUBLE_CALL = "a call that was ticked for turn"


def case(sabotage, check, complaint, plan=None, is_slow=False):
    marks = [pytest.mark.slow] * is_slow
    values = sabotage, check, complaint, CHAT | (plan or {})
    return pytest.param(*values, id=sabotage.__name__, marks=marks)


CASES = [
    case(
        break_it.the_page_keeps_the_call,
        "wishes",
        DOUBLE_CALL,
        PAGES | CROWDED | {"turn_seconds": 30},
        is_slow=True,
    ),
    case(break_it.the_server_keeps_the_tick, "wishes", DOUBLE_CALL, PAGES),
    case(break_it.calls_at_any_price, "wishes", "nobody asked for call", PAGES, is_slow=True),
    case(break_it.a_tick_cannot_be_taken_back, "wishes", "nobody asked for", PAGES, is_slow=True),
    case(break_it.no_receipts, "answers", "was answered", is_slow=True),
    case(break_it.answers_what_was_not_saved, "answers", "made []", {"dwells_on": "cut_off"}),
    case(break_it.orders_have_no_receipts, "answers", "was answered", PAGES, is_slow=True),
    case(break_it.confirms_what_is_not_saved, "answers", "before it was saved", POLLING),
    case(break_it.a_poller_answers_nothing, "answers", "got no answer", POLLING),
    case(break_it.a_chip_out_of_thin_air, "chips", "chips are held"),
    case(break_it.deleting_gives_fresh_chips, "chips", "two accounts", CROWDED, is_slow=True),
    case(break_it.the_lua_compares_nothing, "chips", "had not read", REDIS),
    case(break_it.an_admin_voids_a_hand, "stakes", "is void", {"dwells_on": "remove"}),
    case(break_it.posts_hidden_cards, "secrecy", "unshown cards"),
    case(break_it.posts_the_token, "secrecy", "token"),
    case(break_it.tells_the_wrong_cards, "secrecy", "not the presser's"),
    case(break_it.posts_a_review_in_the_group, "secrecy", "a verdict in a group", is_slow=True),
    case(break_it.logs_a_review, "secrecy", "log coached", is_slow=True),
    case(break_it.sends_another_players_cards, "secrecy", "not the reader's", PAGES),
    case(break_it.shows_a_seats_cards, "secrecy", "unshown cards", PAGES),
    case(break_it.admits_strangers, "secrecy", "a stranger was sent", PAGES | CROWDED),
    case(break_it.no_group_budget, "limits", "in one group"),
    case(break_it.no_overall_budget, "limits", "overall", {"global_rate": 1}),
    case(break_it.each_copy_goes_by_its_own_clock, "limits", "flood", CROWDED, is_slow=True),
    case(break_it.no_fresh_clock, "clock", "", {"dwells_on": "store_outage"}),
    case(break_it.clock_starts_before_the_turn_is_shown, "clock", "shown only", is_slow=True),
    case(
        break_it.trusts_a_silent_copy,
        "clock",
        "",
        PAGES | POLLING | {"copies": 3, "dwells_on": "freeze"},
        is_slow=True,
    ),
    case(
        break_it.leaves_old_copies, "recovery", "still has move buttons", TO_THE_END, is_slow=True
    ),
    case(break_it.draws_a_wrong_table, "recovery", "has been wrong", TO_THE_END),
    case(break_it.draws_a_wrong_bank, "views", "shows", PAGES | TO_THE_END, is_slow=True),
    case(
        break_it.the_lua_tells_no_copy, "views", "shows", PAGES | REDIS | TO_THE_END, is_slow=True
    ),
    case(
        break_it.commits_a_watchers_tap,
        "watchers",
        "caused a commit",
        PAGES | CROWDED,
        is_slow=True,
    ),
    case(break_it.leases_for_watchers, "watchers", "keeps a lease", PAGES | CROWDED),
    case(
        break_it.commits_when_a_page_opens,
        "watchers",
        "only watchers left",
        PAGES | TO_THE_END,
        is_slow=True,
    ),
    case(break_it.no_tap_guard, "thumbs", "both counted", CROWDED | {"minutes": 1}),
    case(break_it.a_handler_raises, "log", "ZeroDivisionError"),
    case(break_it.every_copy_polls, "ceiling", "another program", POLLING),
    case(break_it.gives_up_on_sends, "ceiling", "never answered", TO_THE_END, is_slow=True),
    case(break_it.posts_another_players_cards, "secrecy", "not the reader's", PRIVATE),
    *(
        case(sabotage, check, complaint, PRIVATE | plan, is_slow=True)
        for sabotage, check, complaint, plan in (
            (break_it.signs_for_any_reader, "readers", "another person's", {}),
            (break_it.a_seat_outlasts_leaving, "departures", "left", {"dwells_on": "leave"}),
            (break_it.a_club_keeps_those_who_are_removed, "departures", "Club", {}),
            (break_it.rings_without_end, "sounds", "has rung", {"dwells_on": "block"}),
            (break_it.keeps_spent_calls, "copies", "", TO_THE_END),
            (break_it.draws_a_wrong_copy, "copies", "has been wrong", TO_THE_END),
            (break_it.waits_for_a_failing_chat, "copies", "has not been shown", TO_THE_END),
            (break_it.a_copy_starts_the_clock_unsent, "clock", "", {"dwells_on": "hang_private"}),
            (break_it.each_group_ignores_the_others_429, "limits", "retry_after", {"copies": 1}),
            (break_it.a_move_shifts_a_chip, "crowds", "no hand of theirs", FIELD),
            (break_it.a_move_loses_its_player, "crowds", "at no table", LINE),
            (break_it.takes_a_seat_too_soon, "crowds", "at no table", LINE),
            (break_it.moves_players_in_silence, "crowds", "not told", LINE | TO_THE_END),
            (break_it.every_table_has_a_board, "crowds", "board too many", FIELD | SLOWLY),
        )
    ),
]


@pytest.mark.parametrize(("sabotage", "check", "complaint", "plan"), CASES)
def test_a_sabotaged_bot_is_caught(monkeypatch, sabotage, check, complaint, plan):
    sabotage(monkeypatch.setattr)
    found = (each for seed in range(16) for each in simulate(seed, **plan).objections)
    assert any(each.check == check and complaint in each.text for each in found)
