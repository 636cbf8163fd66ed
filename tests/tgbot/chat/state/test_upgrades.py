"""What release 1 still owed a chat is posted by this one."""

import json

import pytest

from tgbot.chat.state import posts
from tgbot.chat.state.following import CHAT
from tgbot.core.stored.night import Night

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
    assert [(reply.post, reply.topic) for reply in chat.replies] == [(page, 5)]
    assert chat.to_delete == [8]


def test_a_waiting_summary_keeps_its_chart():
    old = {"page": "summary", "about": "3", "night": {"hands": 4}, "id": 1}
    notes = {"format": 1, "id": -1, "secret": "", "replies": [old], "replies_made": 1}
    replies = CHAT.format.decode(json.dumps(notes).encode()).replies
    assert [(r.post, r.id) for r in replies] == [
        (posts.Chart(3, Night(4)), 2),
        (posts.Summary(3, Night(4)), 1),
    ]
