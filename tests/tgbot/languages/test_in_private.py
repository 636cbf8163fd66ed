"""The limits hold in private too, where a message has a heading and a button a longer tail."""

from itertools import product

import pytest

from engine.computer.level import Level
from engine.computer.names import computer_id
from engine.games import GAMES
from engine.games.score import Ranking
from engine.group import commands
from engine.group.events import HandEnded
from engine.group.record import Progress
from engine.group.state import Group
from engine.group.tournament import Tournament
from engine.group.views import GroupView
from engine.hand.moves import Kind, Move
from engine.rules import MOST_CHIPS, Limits, Pace, Rules, Ties
from engine.values import replace
from tests.support.felt import Felt
from tests.support.stage import EPOCH
from tests.tgbot.languages.test_limits import (
    BUTTON_WIDTHS,
    CAPTION,
    LONG_NAME,
    crowded_night,
    crowded_summary,
    labels,
    too_wide,
    units,
    visible,
)
from tests.tgbot.languages.test_table_room import (
    BEST,
    MOST_LINES,
    POOR,
    SHOWDOWNS,
    TIED,
    TURNS,
    lines,
    table_after,
)
from tgbot.chat.render import (
    clubs,
    history,
    house,
    kicking,
    organising,
    plan_menus,
    planning,
    private,
    scores,
)
from tgbot.chat.render.app_link import AppLinks
from tgbot.chat.render.board import board_message
from tgbot.chat.render.markup import HTML
from tgbot.chat.render.remarks import Context
from tgbot.chat.render.rematch import rematch_key
from tgbot.chat.render.table import table_message
from tgbot.chat.state.clubs import LINK_BYTES, MOST_CLUBS, MOST_MEMBERS
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.posts import (
    Candidate,
    KickMenu,
    PlanMenu,
    Section,
    Summary,
    TimeMenu,
    WhichTable,
)
from tgbot.chat.state.record import Chat, Club, PrivateChat
from tgbot.chat.state.venues import Venue
from tgbot.core.screens import player_id
from tgbot.core.stored.history import PastHand
from tgbot.core.stored.reach import Reach
from tgbot.host.chat_ids import new_club_id
from tgbot.languages.language import language
from tgbot.planning.plans import Calendar, Draft, Plan, Programme
from tgbot.play.action import Me
from tgbot.play.links import CALL_ME, start_url
from tgbot.play.text.names import clean_name
from tgbot.play.text.rules import rules_text
from tgbot.telegram.api.outgoing import Outgoing

MESSAGE, CALLBACK_DATA, MOST_ROWS, MOST_BUTTONS = 4096, 64, 4, 10
WIDEST = clean_name(LONG_NAME)
LONGEST = clean_name("q\u0301" * 64)  # Marks take no width.
BOT = "b" * 29 + "bot"
READER = PrivateChat(2**52 - 1)
GROUP = Chat(id=-(2**52 - 1), secret=b"", title=WIDEST)
LINKS = AppLinks("https://seka.example/", BOT)
PACE = Pace(turn=60, pause=5)


def club_of(count, removed=0):
    """The club, and the names of all who are or were in it."""
    club = new_club_id(b"\xff" * 6)
    names = {player_id(str(club), user): WIDEST for user in range(count + removed)}
    chat = Chat(
        id=club,
        secret=b"",
        calendar=Calendar("Europe/Sofia"),
        people=dict.fromkeys(list(names)[:count], READER),
        club=Club(bytes(LINK_BYTES), list(names)[count:]),
    )
    return chat, names


CLUB = club_of(2)[0]


def named(felt, name):
    accounts = {player: replace(a, name=name) for player, a in felt.group.accounts.items()}
    felt.group = replace(felt.group, accounts=accounts)
    return felt


def turns(game, name):
    return [named(table_after(game, script), name) for script in TURNS[game.betting]]


def turns_for_billions(game, name):
    """The blinds and the first bet, late in a long life."""
    rules = {"starting_chips": MOST_CHIPS, "minimum": MOST_CHIPS // 10, "maximum": MOST_CHIPS}
    for script in ("", "A Skip", f"A Bet {MOST_CHIPS // 10}"):
        felt = Felt(game_key=game.key, **rules)
        felt.group = replace(felt.group, hands=99_998)
        felt.deal()
        if script:
            felt.play(script)
        yield named(felt, name)


def turns_of_a_tournament(game, name):
    """Its level takes a line of its own."""
    for script in ("", "A Skip"):
        felt = Felt(game_key=game.key, tournament=Tournament(fast=True))
        felt.deal()
        if script:
            felt.play(script)
        yield named(felt, name)


def turns_of_a_svara(game, name):
    """It adds a word to the header."""
    felt = table_after(game, SHOWDOWNS[game.betting], **dict(zip("AB", TIED, strict=True)))
    if felt.table.svara:
        felt.deal()
        felt.look(felt.mover)
        yield named(felt, name)


TABLES = [turns, turns_of_a_tournament, turns_of_a_svara, turns_for_billions]


def copies(_, felt, chat=GROUP):
    """The table as each of its players sees it, and one who only watches."""
    group, view = GroupView(felt.group, felt.now), felt.view
    for player, reach, has_app in product("ABCZ", (Reach.OPEN, Reach.MUTED), (True, False)):
        context = Context(
            seconds=59,
            title=private.title_of(_, chat),
            me=Me.at(group, view, player),
            own_cards=group.own_cards(view.id, player),
            link=LINKS.key(_, str(chat.id), None, True) if has_app else None,
            calls_key=private.calls_key(_, b"", reach),
            invite_key=clubs.share_key(_, chat, BOT) if chat.is_club else None,
        )
        yield table_message(_, view, b"", context)


def calls(_, felt):
    """The table as it calls its mover in the group."""
    url = start_url(BOT, CALL_ME)
    context = Context(seconds=59, called=(felt.mover,), calls_url=url)
    return table_message(_, felt.view, b"", context)


def beside_the_seats(message):
    header, _seats, *rest = message.html.split("\n\n")
    return lines("\n".join([header, *rest]))


def assert_fits_a_phone(message):
    assert len(beside_the_seats(message)) <= MOST_LINES, "\n".join(beside_the_seats(message))
    assert len(message.keyboard) <= MOST_ROWS
    assert sum(map(len, message.keyboard)) <= MOST_BUTTONS
    assert too_wide(labels(message.keyboard)) == []


def length_in_private(_, message):
    """In UTF-16 units, under the longest heading."""
    chats = (GROUP, Chat(id=GROUP.id, secret=b"", title=LONGEST), CLUB)
    return max(units(visible(private.headed(_, chat, message).html)) for chat in chats)


def too_long(*keyboards, chat=CLUB):
    """The callback data that Telegram would refuse, once it is signed for a private chat."""
    rows = [row for keyboard in keyboards for row in keyboard]
    signed = private.for_reader(Outgoing("", rows), chat, str(chat.id), READER).keyboard
    data = [key["callback_data"] for row in signed for key in row if "callback_data" in key]
    assert data
    return [each for each in data if len(each.encode()) > CALLBACK_DATA]


@pytest.mark.parametrize("chat", [GROUP, CLUB], ids=["group", "club"])
@pytest.mark.parametrize("tables", TABLES)
def test_a_copy_fits_with_the_widest_title_and_names(speech, game, tables, chat):
    for felt in tables(game, WIDEST):
        for message in copies(speech, felt, chat):
            assert private.title_of(speech, chat) in message.html
            assert_fits_a_phone(message)


def test_the_buttons_of_a_copy_fit_their_rows_between_hands(speech, game):
    result = table_after(game, SHOWDOWNS[game.betting], A=BEST, B=POOR)
    lobbies = [Felt(game_key=game.key, tournament=kind) for kind in (None, Tournament(fast=True))]
    for felt in (result, *lobbies):
        for message in copies(speech, felt, CLUB):
            assert too_wide(labels(message.keyboard)) == []


@pytest.mark.parametrize("tables", TABLES)
def test_a_groups_call_always_has_room_to_offer_calls_in_private(speech, game, tables):
    for felt in tables(game, WIDEST):
        message = calls(speech, felt)
        assert speech("Call me in private") in message.html, "\n".join(beside_the_seats(message))
        assert_fits_a_phone(message)


def test_the_offer_of_calls_in_private_fits_beside_the_live_table(speech):
    assert len(f"🔔 {speech('Call me in private')}") <= BUTTON_WIDTHS[2]


@pytest.mark.parametrize("hand", [1, 999])
@pytest.mark.parametrize("is_guided", [False, True], ids=["lesson", "guide"])
def test_the_practice_heading_pushes_no_note_off_the_table(speech, game, is_guided, hand):
    for script in TURNS[game.betting]:
        felt = table_after(game, script)
        felt.group = replace(felt.group, tables=(replace(felt.table, solo=True, serial=hand),))
        cards = GroupView(felt.group, felt.now).own_cards(1, felt.mover)
        context = Context(is_guided=is_guided, own_cards=cards)
        bare = table_message(speech, felt.view, b"", context)
        headed = table_message(speech, felt.view, b"", replace(context, title=speech("Practice")))
        assert speech("Practice") in headed.html
        assert headed.html.split("\n\n")[1:] == bare.html.split("\n\n")[1:]
        assert_fits_a_phone(headed)


def test_the_board_of_a_full_table_fits(speech, game):
    players = "ABCDEFGHIJK"[: game.most_players]
    felt = named(Felt(players, game_key=game.key, tournament=Tournament()), WIDEST)
    link = LINKS.key(speech, str(GROUP.id), None, False)
    chat = Chat(GROUP.id, b"", people={player: PrivateChat(1) for player in players})
    group = GroupView(felt.group, felt.now)
    board = board_message(speech, group, felt.view, chat, HandMessage(1, 1), link)
    assert board.html.count(WIDEST) == len(players)
    assert units(visible(board.html)) <= MESSAGE
    assert too_wide(labels(board.keyboard)) == []


def pages_of_a_full_club(_):
    chat, names = club_of(50, removed=25)
    founder, member, *_others = chat.people
    group = GroupView(Group(kept_out=tuple(names)), EPOCH)
    return [
        clubs.link_message(_, chat, BOT),
        *(clubs.card_message(_, chat, reader, names, BOT) for reader in (founder, member)),
        *(clubs.members_message(_, chat, page, names) for page in range(4)),
        kicking.kicked_message(_, chat, group, member, WIDEST, founder),
        *(kicking.kick_menu(_, chat, group, None, KickMenu(True, at), names) for at in range(4)),
        organising.organiser_menu(_, b"", Felt().view, names, is_for_admin=True),
    ]


def test_a_clubs_card_and_menus_fit(speech):
    for page in pages_of_a_full_club(speech):
        assert length_in_private(speech, page) <= MESSAGE
        assert too_wide(labels(page.keyboard)) == []
        assert sum(map(len, page.keyboard)) <= 100


def test_a_club_may_be_full_of_namesakes(speech):
    chat, names = club_of(MOST_MEMBERS)
    assert clubs.card_message(speech, chat, None, names, BOT).keyboard
    assert clubs.members_message(speech, chat, 0, names).keyboard


def test_the_list_of_ones_tables_fits(speech):
    chats = [CLUB] * MOST_CLUBS + [GROUP] * 10
    venues = [Venue(str(chat.id), chat, True, False, table=99_999, turn=1) for chat in chats]
    text, rows = private.venue_list(speech, venues, READER.id)
    assert units(visible(text)) <= MESSAGE
    assert too_wide(labels(rows)) == []
    assert max(len(key["callback_data"]) for row in rows for key in row) <= CALLBACK_DATA


def test_the_rules_fit_under_a_heading(speech, game):
    for ties, ranking, is_tournament in product(Ties, Ranking, (False, True)):
        rules = Rules(MOST_CHIPS // 10, MOST_CHIPS, ties, ranking, starting_chips=MOST_CHIPS)
        text = rules_text(speech, HTML, replace(rules, game_key=game.key), PACE, is_tournament)
        assert length_in_private(speech, Outgoing(text)) <= MESSAGE


def longest_hand(game):
    """A full table pays for six circles, and shows as many cards as its game lets it."""
    players, bet = "ABCDEFGHIJK"[: game.most_players], MOST_CHIPS // 100
    felt = Felt(players, game_key=game.key, starting_chips=MOST_CHIPS, minimum=bet, maximum=None)
    felt.deal()
    felt.play(f"A Bet {bet}")
    while felt.mover:
        endings = ("show", "declare", "compare") if felt.hand.moves > 6 * len(players) else ()
        kind = next(kind for kind in (*endings, "call", "allin") if kind in felt.options)
        move = Move(Kind(kind), felt.options[kind][0])
        felt.do(commands.Play(1, felt.mover, felt.table.step, move))
    [ended] = [event for event in felt.events if isinstance(event, HandEnded)]
    return PastHand(99_999, ended.number, None, EPOCH, ended.hand, ended.opening)


def test_a_past_hand_fits_under_a_heading(speech, game):
    past = longest_hand(game)
    names = {player.id: LONGEST for player in past.hand.players}
    replay = history.history_message(speech, b"", [past], 0, names)
    proof = history.proof_message(speech, past, names)
    assert length_in_private(speech, replay) <= MESSAGE
    assert length_in_private(speech, proof) <= CAPTION


def test_captions_fit_under_a_heading(speech):
    for message in (crowded_summary(speech), scores.chart_message(speech, *crowded_night())):
        assert length_in_private(speech, message) <= CAPTION


@pytest.mark.parametrize("key", GAMES)
def test_a_rematch_fits_its_button(key):
    computers = (Level.HARD,) * (GAMES[key].most_players - 1)
    usual = Summary(1, crowded_night()[0], game=key, computers=computers)
    summaries = [
        replace(usual, limits=Limits(MOST_CHIPS // 2, maximum)) for maximum in (MOST_CHIPS, None)
    ]
    summaries.append(replace(usual, tournament=Progress(True, 1, False, None, 10, 1)))
    assert too_long([[rematch_key(language("en"), b"", summary) for summary in summaries]]) == []


def test_a_move_of_a_billion_fits_its_button_late_in_a_tables_life(game):
    for felt in turns_for_billions(game, "Anna"):
        felt.group = replace(
            felt.group, tables=(replace(felt.table, number=99_999, step=9_999_999),)
        )
        messages = copies(language("en"), felt)
        assert too_long(*(message.keyboard for message in messages)) == []


@pytest.mark.parametrize("key", GAMES)
def test_a_plan_fits_its_buttons(key):
    _, programme, at = language("en"), Programme(key, True, True), int(EPOCH)
    plan = Plan(99_999, at, None, None, programme=programme)
    draft, choice = Draft(999_999, 0, programme=programme), PlanMenu(1, ((plan.id, at),))
    chat = replace(CLUB, calendar=Calendar("Europe/Sofia", plans=[plan]))
    pages = [
        plan_menus.zone_menu(_, CLUB, EPOCH),
        plan_menus.day_menu(_, CLUB, draft, EPOCH),
        plan_menus.time_menu(_, CLUB, draft, TimeMenu(1, (at,))),
        plan_menus.plan_menu(_, chat, draft, choice, GAMES[key], EPOCH),
        planning.plan_card(_, CLUB, plan, GAMES[key], {}, EPOCH),
    ]
    assert too_long(*(page.keyboard for page in pages)) == []


def test_a_clubs_menus_fit_their_buttons():
    _, felt = language("en"), Felt()
    group = GroupView(felt.group, felt.now)
    names = dict.fromkeys((computer_id(99_999, 9_999, "Quartz VIII"), "anon-" + "f" * 16), "")
    menu = kicking.kick_menu(_, CLUB, group, replace(felt.view, id=99_999), KickMenu(True), names)
    pages = [*pages_of_a_full_club(_), menu]
    pages += [house.settings_message(_, b"", group, PACE, part, Chat(-1, b"")) for part in Section]
    assert too_long(*(page.keyboard for page in pages)) == []


def test_the_question_which_table_fits_its_buttons():
    question = WhichTable((Candidate(str(CLUB.id), WIDEST, 9_999_999),), 2**31 - 1)
    [[key]] = private.which_message(language("en"), b"", question).keyboard
    assert len(key["callback_data"]) <= CALLBACK_DATA
