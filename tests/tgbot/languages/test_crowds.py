"""A hundred players fit Telegram's limits, and a hand at one of several tables fits a phone."""

import re
from functools import cache

import pytest

from engine.group.gathering import MOST_PLAYERS
from engine.group.record import Progress
from engine.group.tournament import Tournament
from engine.group.views import GroupView
from engine.values import replace
from tests.conformance.odd_names import ODD_NAMES
from tests.support.hall import Hall, people
from tests.support.stage import EPOCH
from tests.tgbot.languages.test_in_private import (
    CLUB,
    GROUP,
    LINKS,
    LONGEST,
    MESSAGE,
    WIDEST,
    assert_fits_a_phone,
    length_in_private,
)
from tests.tgbot.languages.test_limits import crowded_night, labels, too_wide
from tgbot.chat.render import planning, private, tournaments
from tgbot.chat.render.board import board_message, unreached_note
from tgbot.chat.render.remarks import Context
from tgbot.chat.render.table import table_message
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.posts import Summary
from tgbot.core.stored.reach import Reach
from tgbot.planning.plans import Plan
from tgbot.play.action import Me
from tgbot.play.text.names import clean_name

MOST_ENTITIES = 100
EVERYONE = people(MOST_PLAYERS)
CASTS = {
    "widest": [WIDEST],
    "longest": [LONGEST],
    "right to left": [clean_name("مريم" * 16)],
    "odd": [clean_name(name) for name in ODD_NAMES],
}


@cache
def field(game, is_tournament, stage):
    hall = Hall(
        EVERYONE, tournament=Tournament(fast=True) if is_tournament else None, game_key=game
    )
    if stage != "lobby":
        hall.start()
        hall.fold_a_hand(1)
        hall.deal_at(len(hall.group.tables))
    return hall.group


def named(group, cast):
    names = dict(zip(EVERYONE, cast * MOST_PLAYERS, strict=False))
    accounts = {p: replace(account, name=names[p]) for p, account in group.accounts.items()}
    return GroupView(replace(group, accounts=accounts), EPOCH), names


def paused(group):
    gathering = replace(group.tables[0].gathering, paused_until=EPOCH)
    return replace(group, tables=tuple(replace(t, gathering=gathering) for t in group.tables))


def messages_of_a_hundred(_, cast):
    for is_tournament in (False, True):
        group, names = named(paused(field("seka21", is_tournament, "play")), cast)
        link = LINKS.key(_, str(GROUP.id), None, False)
        yield board_message(_, group, group.table(2), GROUP, HandMessage(2, 1), link)
    group, names = named(field("seka33", True, "lobby"), cast)
    lobby = group.table(1)
    [note] = unreached_note(_, GROUP, group, [lobby])
    yield table_message(_, lobby, b"", Context(unreached=(note,)))
    yield board_message(_, group, lobby, GROUP, HandMessage(1, 1), None)
    plan = Plan(1, int(EPOCH), None, None, coming=dict.fromkeys(names, 1))
    yield planning.plan_card(_, CLUB, plan, lobby.rules.game, names, EPOCH)
    summary = Summary(1, crowded_night()[0], places=tuple(enumerate(names, 1)))
    yield tournaments.places_message(_, b"", summary, Progress(True, 1, False), names)


@pytest.mark.parametrize("cast", CASTS)
def test_a_board_a_lobby_a_card_and_the_places_of_a_hundred_fit(speech, cast):
    for message in messages_of_a_hundred(speech, CASTS[cast]):
        assert length_in_private(speech, message) <= MESSAGE, message.html[:300]
        assert len(re.findall("</", message.html)) < MOST_ENTITIES
        assert too_wide(labels(message.keyboard)) == []


def test_ordinary_names_are_listed_whole(speech):
    cast = [f"Muhammet {letter}{other}" for letter in "ABCDEFGHIJ" for other in "abcdefghij"]
    board, field_board, *_lobbies, card, places = messages_of_a_hundred(speech, cast)
    for message in (board, field_board, card, places):
        assert [name for name in cast if name not in message.html] == []


@pytest.mark.parametrize("is_tournament", [False, True])
def test_a_hand_at_one_of_several_tables_fits_a_phone(speech, game, is_tournament):
    playing = field(game.key, is_tournament, "play")
    *others, last = playing.tables
    late = last.tournament and replace(last.tournament, hands=30)
    seen = replace(last, serial=9_999, tournament=late)
    for state in (playing, paused(playing), replace(playing, tables=(*others, seen))):
        group, _names = named(state, [WIDEST])
        view = group.table(last.id)
        for chat, sitter in zip((GROUP, CLUB) * 6, view.sitters, strict=False):
            context = Context(
                seconds=59,
                title=private.title_of(speech, chat),
                me=Me.at(group, view, sitter.player),
                own_cards=game.scored(last.hand.players[0].cards, view.rules.ranking),
                link=LINKS.key(speech, str(chat.id), None, True),
                calls_key=private.calls_key(speech, b"", Reach.OPEN),
            )
            message = table_message(speech, view, b"", context)
            assert speech("Table {number}", number=view.label) in message.html
            assert_fits_a_phone(message)
