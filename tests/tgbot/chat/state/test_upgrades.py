"""What an earlier release still owed a chat is posted by this one."""

import json

import pytest

from tgbot.chat.state import posts
from tgbot.chat.state.delivery import Delivery, Shown
from tgbot.chat.state.following import CHAT
from tgbot.chat.state.message import Warned
from tgbot.core.stored.night import Night
from tgbot.planning.plans import Draft, Plan, Programme

PLAYER = "0123456789abcdef"


@pytest.mark.parametrize(
    ("old", "page"),
    [
        ({"page": "notice", "value": "Hi", "about": "cut"}, posts.Notice("Hi", None, "cut")),
        ({"page": "notice", "value": "Hi", "about": f"{PLAYER} "}, posts.Notice("Hi", PLAYER)),
        ({"page": "greeting"}, posts.Greeting()),
        ({"page": "help"}, posts.Help()),
        ({"page": "rules"}, posts.RulesText()),
        ({"page": "ranking"}, posts.RankingPicture()),
        ({"page": "privacy"}, posts.Privacy()),
        ({"page": "top"}, posts.Top()),
        ({"page": "history"}, posts.History()),
        ({"page": "history", "value": "serial 7"}, posts.History(serial=7)),
        ({"page": "proof", "value": "number 2", "about": "number 2"}, posts.Proof(serial=2)),
        ({"page": "settings"}, posts.SettingsMenu()),
        ({"page": "settings", "value": "clock"}, posts.SettingsMenu(posts.Section.CLOCK)),
        ({"page": "languages"}, posts.LanguageMenu()),
        ({"page": "kick", "value": "anyone"}, posts.KickMenu(lists_people=True)),
        ({"page": "kick", "value": "computers"}, posts.KickMenu(lists_people=False)),
        ({"page": "prompt", "value": "9"}, posts.AmountPrompt(9)),
        ({"page": "menu"}, posts.CommandMenu()),
    ],
)
def test_a_waiting_reply_keeps_its_page(old, page):
    notes = {"format": 1, "id": -1, "secret": "", "replies": [old | {"topic": 5}], "litter": [8]}
    chat = CHAT.format.decode(json.dumps(notes).encode())
    assert [(reply.post, reply.topic) for reply in chat.outbox.replies] == [(page, 5)]
    assert chat.outbox.to_delete == [8]


def test_a_waiting_summary_keeps_its_chart():
    old = {"page": "summary", "about": "3", "night": {"hands": 4}, "id": 1}
    notes = {"format": 1, "id": -1, "secret": "", "replies": [old], "replies_made": 1}
    replies = CHAT.format.decode(json.dumps(notes).encode()).outbox.replies
    assert [(r.post, r.id) for r in replies] == [
        (posts.Chart(3, Night(4)), 2),
        (posts.Summary(3, Night(4)), 1),
    ]


def test_a_waiting_summary_of_format_2_keeps_its_figures():
    night = {"nets": {"a": 1000, "b": -1000}, "chips": {"a": [1000, 2000], "b": [1000, 0]}}
    page = {"type": "Summary", "table": 3, "night": night, "is_won": True}
    notes = {"format": 2, "id": -1, "secret": "", "replies": [{"page": page}]}
    [reply] = CHAT.format.decode(json.dumps(notes).encode()).outbox.replies
    assert reply.post.night.lines == {"a": [0, 1000], "b": [0, -1000]}
    assert (reply.post.night.scores, reply.post.is_played_out) == (night["nets"], True)


def in_format_2(**message):
    old = {"format": 2, "id": -1, "secret": "", "messages": [{"table": 1, "hand": 2} | message]}
    return CHAT.format.decode(json.dumps(old).encode()).messages[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [(None, Shown.UNKNOWN), (-1, Shown.FINAL), (-2, Shown.IN_APP), (-3, Shown.APP_RESULT), (7, 7)],
)
def test_what_a_message_showed_gets_its_name(old, new):
    assert in_format_2(id=9, shown=old).delivery == Delivery(9, new)


def test_whoever_was_warned_is_not_warned_again():
    message = in_format_2(warned_moves=[{"kind": "bet", "amount": 600}], warned_leavers=[PLAYER])
    assert message.questions.warned == [Warned("move bet 600"), Warned("leave ", PLAYER)]


def test_a_plan_of_format_2_keeps_its_waiting_posts_and_the_quiet_hours():
    waiting = [
        {"type": "PlanCard"},
        {"type": "Invitation", "cause": "moved", "contacts": {"a": 1}},
        {"type": "PlanMissed", "at": 50},
        {"type": "TimeMenu", "times": [700], "weekly": True, "programme": {"game": "svara32"}},
    ]
    plan = {"id": 4, "at": 900, "topic": 7, "by": "b", "weekly_at": 15, "cards": [12]}
    old = {"format": 2, "id": -1, "secret": "", "plan": plan, "notified_at": 30}
    old |= {"to_notify": {"a": 1}, "replies": [{"page": page, "created": 60} for page in waiting]}
    chat = CHAT.format.decode(json.dumps(old).encode())
    assert [reply.post for reply in chat.outbox.replies] == [
        posts.PlanCard(4),
        posts.Invitation(posts.Cause.GAME_MOVED, {"a": 1}, 4, 900),
        posts.PlanMissed(50, 900),
        posts.TimeMenu(1, (700,)),
    ]
    assert (chat.calendar.plans, chat.calendar.notified) == ([Plan(**plan)], {"a": 30})
    assert chat.calendar.drafts == [Draft(1, 60, weekly=True, programme=Programme("svara32"))]
