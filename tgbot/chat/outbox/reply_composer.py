"""Word a queued reply from the newest state, reading what it needs from the store."""

from collections.abc import Callable
from itertools import chain

from engine.group.phase import Phase
from engine.group.views import TableView
from engine.hand.moves import PlayerId
from engine.rules import Mentions, Pace, Rules
from engine.values import replace
from tgbot.chat.outbox.pictures import Pictures
from tgbot.chat.render import (
    board,
    clubs,
    coaching,
    guides,
    history,
    house,
    kicking,
    languages,
    organising,
    plan_menus,
    planning,
    private,
    questions,
    records,
    scores,
    scrutiny,
    seasons,
    tournaments,
)
from tgbot.chat.render.app_link import AppLinks
from tgbot.chat.render.command_list import IN_GROUPS, IN_PRIVATE, Audience, chat_menus
from tgbot.chat.render.games import game_menu
from tgbot.chat.render.markup import HTML
from tgbot.chat.render.remarks import call_me_link, stop_notice
from tgbot.chat.render.rematch import rematch_key
from tgbot.chat.state import posts, sounds
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.queue import Reply
from tgbot.chat.state.record import Chat, PrivateChat
from tgbot.chat.state.venues import Venues
from tgbot.core.coach import Coach
from tgbot.core.screens import Reading, player_id
from tgbot.core.stored.champions import latest
from tgbot.core.stored.history import HANDS_KEPT
from tgbot.core.stored.reach import Reach
from tgbot.host.world import World
from tgbot.languages.language import Language, language
from tgbot.play.coaching import answer
from tgbot.play.links import CALL_ME, start_url
from tgbot.play.text.rules import rules_text
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.outgoing import Keyboard, Outgoing


class ReplyComposer:
    def __init__(
        self,
        api: Api,
        world: World,
        pace: Pace,
        links: Callable[[], AppLinks],
        venues: Venues,
        coach: Coach,
    ) -> None:
        self._links = links
        self._api = api
        self._world = world
        self._pace = pace
        self._venues = venues
        self._coach = coach
        self._pictures = Pictures(world)

    async def replies(self, group: Reading, replies: list[Reply], user: int) -> Outgoing | None:
        """For the private chat of `user`, if that is not 0. None when there is nothing to say."""
        first, chat = replies[0], chat_of(group)
        player, person = chat.private_chat(user) or (None, None)
        _ = language((person and person.language) or group.language)
        if notices := [r.post.html for r in replies if isinstance(r.post, posts.Notice)]:
            text: Outgoing | None = Outgoing("\n".join(notices))
        elif first.plain and isinstance(first.post, posts.Proof):
            text = history.proof_refused(_)
        else:
            text = await self._post(_, group, first.post, first.topic, player)
        if text and person:
            plan = isinstance(first.post, posts.PlanCard) and chat.calendar.plan(first.post.plan)
            keyboard = _private_keys(_, group, first, player, person, text.keyboard)
            text = replace(
                text, keyboard=keyboard, notifies=text.notifies or bool(plan and plan.by != player)
            )
            text = private.for_reader(private.headed(_, chat, text), chat, group.key, person)
        return text.plain() if text and first.plain else text

    async def _greeting(self, _: Language, group: Reading, post: posts.Greeting) -> Outgoing:
        chat, bot = chat_of(group), self._api.username
        if not chat.is_private:
            return guides.greeting(_, chat.secret, bot, None, post.lists_languages)
        rung = await group.rungs(player_id(group.key, chat.id)) if group.view.hands else 0
        greeting = guides.greeting(_, chat.secret, bot, rung, post.lists_languages)
        greeting = Outgoing("") if post.only_lists else greeting
        keyboard = greeting.keyboard
        if group.reach is Reach.MUTED:
            keyboard = [[private.calls_key(_, chat.secret, group.reach)], *keyboard]
        venues = [v for v in await self._venues.of(chat.id) if v.table or v.line or v.chat.is_club]
        if not post.only_lists and all(venue.chat.is_private for venue in venues):
            return replace(greeting, keyboard=keyboard)
        text, rows = private.venue_list(_, venues, chat.id)
        return Outgoing(f"{greeting.html}\n\n{text}".strip(), rows + keyboard)

    async def _audiences(self, chat: Chat) -> set[Audience]:
        """Those whose commands can work in this chat."""
        if not chat.is_private:
            return set(IN_GROUPS)
        others = [v.chat for v in await self._venues.of(chat.id) if not v.chat.is_private]
        found = set(IN_PRIVATE) | ({Audience.COMPANY} if others else set())
        return found | ({Audience.PLANNERS} if any(each.is_club for each in others) else set())

    async def _post(
        self,
        _: Language,
        group: Reading,
        post: posts.Post,
        topic: int | None,
        reader: PlayerId | None,
    ) -> Outgoing | None:
        chat, view = chat_of(group), group.view
        asked = post.player if isinstance(post, posts.AmountPrompt) else None
        table, secret = view.table_in(topic, reader or asked), chat.secret
        match post:
            case posts.Greeting():
                return await self._greeting(_, group, post)
            case posts.CallsHere():
                return private.calls_message(_, secret, group.reach)
            case posts.WhichTable():
                return private.which_message(_, secret, post)
            case posts.ClubLink():
                return clubs.link_message(_, chat, self._api.username)
            case posts.Welcome() if founder := chat.founder:
                return clubs.welcome_message(_, (await group.names([founder]))[founder])
            case posts.ClubCard():
                names = await group.names(chat.people)
                return clubs.card_message(_, chat, reader, names, self._api.username)
            case posts.MemberMenu(page):
                names = await group.names(clubs.listed_members(chat))
                return clubs.members_message(_, chat, page, names)
            case posts.Removed():
                return Outgoing(_("The founder has removed you from that club."))
            case posts.ClubClosed():
                return Outgoing(_("My host has closed that club."))
            case posts.Help():
                return guides.help_message(_, await self._audiences(chat))
            case posts.RulesText():
                rules = _playing(post.game, (table or view).rules)
                is_tournament = bool(table and table.tournament)
                return Outgoing(rules_text(_, HTML, rules, self._pace, is_tournament))
            case posts.RankingPicture():
                rules = _playing(post.game, (table or view).rules)
                return await self._pictures.ranking(_, group, rules)
            case posts.Privacy():
                return guides.privacy_message(
                    _, secret, chat.is_private, HANDS_KEPT, any(self._links())
                )
            case posts.SettingsMenu(section):
                return house.settings_message(_, secret, view, self._pace, section, chat)
            case posts.LanguageMenu(is_personal):
                return languages.languages_message(_, secret, is_personal, chat.is_private)
            case posts.CommandMenu():
                return Outgoing("", command_menus=chat_menus(_, chat.id, chat.is_private))
            case posts.KickMenu() if view.kept_out or (table and not post.only_kept_out):
                table = None if post.only_kept_out else table
                names = await group.names(kicking.listed(view, table))
                return kicking.kick_menu(_, chat, view, table, post, names)
            case posts.Kicked(player):
                name = (await group.names([player]))[player]
                return kicking.kicked_message(_, chat, view, player, name, reader)
            case posts.OrganiserMenu(is_for_admin) if table:
                late = await group.names(table.gathering.held)
                return organising.organiser_menu(_, secret, table, late, is_for_admin)
            case posts.PauseNotice() if table and table.is_paused:
                return organising.pause_notice(_, secret, table)
            case posts.AmountPrompt(step, again) if table:
                if (table.phase, table.step) == (Phase.BETTING, step):
                    return questions.amount_prompt(_, table, again, bool(reader) or chat.is_private)
            case posts.Board() if table:
                link = self._links().key(_, group.key, topic, in_private=True)
                message = chat.message_of(table.id)
                return board.board_message(_, view, table, chat, message, link, group.viewers)
            case posts.YouMoved(label):
                return Outgoing(_("You have been moved to table {number}.", number=label))
            case posts.Invitation(cause) if cause in posts.LOSSES:
                return await _loss(_, group, post, table, reader)
            case posts.YouAreOut(place, entrants):
                text = _("You are out, in place {place} of {all}.", place=place, all=entrants)
                link = self._links().key(_, group.key, topic, in_private=True) if table else None
                return Outgoing(text, [[link]] if link else [])
            case posts.Invitation(posts.Cause.SEATED):
                return await _seated(_, group, post, topic, reader)
            case posts.CutsVoid():
                text = _(
                    "There is a new deck, so earlier cuts do not count. You can /cut this one."
                )
                return Outgoing(f"✂️ {text}")
            case posts.TableMoved():
                return Outgoing(_("The table's topic is closed, so the game goes on here."))
            case posts.Top():
                return await seasons.top_message(_, secret, group)
            case posts.SeasonTable():
                return await seasons.table_message(_, secret, group, post)
            case posts.Scrutiny():
                return await scrutiny.scrutiny_message(_, chat, group, post)
            case posts.Struck():
                return await scrutiny.struck_message(_, chat, group, post)
            case posts.Stats(_asker, name) if name:
                tallies = await group.tallies()
                return records.others_message(_, name, tallies, await group.names(tallies))
            case posts.Stats(player):
                return await _stats(_, group, player)
            case posts.SeasonEnd():
                return await seasons.season_end(_, group, post)
            case posts.GameMenu() if table:
                return game_menu(_, secret, table)
            case posts.StopNotice() if table:
                first = view.table(view.status(table.id).game_id)  # which outlasts the others
                return stop_notice(_, secret, first, self._world.now())
            case posts.Summary(tournament=progress, places=places) if progress and places:
                names = await group.names(player for _place, player in places)
                return tournaments.places_message(_, secret, post, progress, names)
            case posts.Summary(night=night):
                names = await group.names(night.nets)
                return scores.summary_message(_, secret, post, names, chat.is_private)
            case posts.Chart():
                return await self._pictures.chart(_, group, post)
            case posts.Showdown(serial):
                for past in await group.history_around(serial):
                    if past.serial == serial:
                        return await self._pictures.showdown(_, group, past)
            case posts.History() | posts.Proof():
                return await _past_hand(_, group, post, topic)
            case posts.Coaching(question) if reader or chat.is_private:
                asker = reader or player_id(group.key, chat.id)
                text = await answer(_, self._coach, group.key, asker, question)
                return coaching.answer_message(_, question, text)
            case posts.ReviewButton(serial):
                return coaching.button_message(_, secret, serial)
            case posts.Invitation():
                return await self._invitation(_, group, post, table, reader)
        return await _planning(_, group, post, table, self._world.now())

    async def _invitation(
        self,
        _: Language,
        group: Reading,
        post: posts.Invitation,
        table: TableView | None,
        reader: PlayerId | None,
    ) -> Outgoing | None:
        if reader:  # In private, nobody needs a mention.
            post = replace(post, contacts=dict.fromkeys(post.contacts, 0))
        text = await _planning(_, group, post, table, self._world.now())
        if text is None or table is None or post.cause not in posts.JOINABLE:
            return text
        lines = [text.html]
        if reader:  # They cannot see the lobby.
            lines += board.playing_line(_, table)
        elif not chat_of(group).is_private:
            lines.append(call_me_link(_, start_url(self._api.username, CALL_ME)))
        return replace(text, html="\n".join(lines))


def _private_keys(
    _: Language,
    group: Reading,
    reply: Reply,
    player: PlayerId | None,
    person: PrivateChat,
    shared: Keyboard,
) -> Keyboard:
    chat, post, table = chat_of(group), reply.post, group.view.table_in(reply.topic)
    if isinstance(post, posts.Invitation) and not posts.is_loss(post):
        row = [private.calls_key(_, chat.secret, person.reach)]
        if table and player and post.cause in posts.JOINABLE:
            row = private.join_keys(_, chat, group.view, table.id, player) + row
        return [row]
    if isinstance(post, posts.Summary):
        return [[rematch_key(_, chat.secret, post, reply.topic)]]
    return shared


async def _planning(
    _: Language, group: Reading, post: posts.Post, table: TableView | None, now: float
) -> Outgoing | None:
    chat, usual = chat_of(group), group.view.rules.game
    match post:
        case posts.ZoneMenu():
            return plan_menus.zone_menu(_, chat, now)
        case posts.DayMenu() if draft := chat.calendar.draft(post.draft):
            return plan_menus.day_menu(_, chat, draft, now, post.unread)
        case posts.TimeMenu() if draft := chat.calendar.draft(post.draft):
            return plan_menus.time_menu(_, chat, draft, post)
        case posts.PlanMenu() if draft := chat.calendar.draft(post.draft):
            return plan_menus.plan_menu(_, chat, draft, post, usual, now)
        case posts.PlanList():
            return plan_menus.plan_list(_, chat, usual, now)
        case posts.PlanCard(number) if plan := chat.calendar.plan(number):
            return planning.plan_card(_, chat, plan, usual, await group.names(plan.coming), now)
        case posts.OldPlanCard():
            return planning.old_card(_)
        case posts.PlanEnded():
            return planning.plan_ended(_)
        case posts.PlanMissed():
            return planning.plan_missed(_, chat, post, now)
        case posts.PlanBlocked(programme):
            return planning.plan_blocked(_, programme)
        case posts.Invitation(posts.Cause.TOPIC_GONE | posts.Cause.GAME_WAITS):
            return planning.invitation(_, chat, post, await group.names(post.contacts), now)
        case posts.Invitation(posts.Cause.GAME_MOVED | posts.Cause.GAME_OFF, contacts):
            if contacts:
                return planning.invitation(_, chat, post, await group.names(contacts), now)
        case posts.Invitation(cause, contacts) if table or cause is posts.Cause.GAME_SOON:
            is_played = table and not (
                chat.is_club and table.phase is Phase.LOBBY
            )  # That waits for days.
            absent = {
                p: c for p, c in contacts.items() if not (is_played and group.view.game_of(p))
            }
            if absent:
                post = replace(post, contacts=absent)
                return planning.invitation(_, chat, post, await group.names(absent), now)
    return None


async def _seated(
    _: Language, group: Reading, post: posts.Invitation, topic: int | None, reader: PlayerId | None
) -> Outgoing | None:
    chat, view, texts = chat_of(group), group.view, []
    if (first := view.table_in(topic)) is None:
        return None
    for table in map(view.table, view.beside(first.id)):
        if players := [player for player in post.contacts if table.is_seated(player)]:
            is_quiet = view.status(table.id).is_quiet or bool(table.tournament and table.line)
            must_join = is_quiet and not set(players).issubset(group.viewers)
            texts.append(
                board.seated_message(_, chat.secret, table, players, must_join, not reader)
            )
    if not texts:
        return None
    notifies = bool(reader) or sounds.may_sound(chat, first, group.now)
    return replace(texts[-1], html="\n".join(text.html for text in texts), notifies=notifies)


async def _loss(
    _: Language,
    group: Reading,
    post: posts.Invitation,
    table: TableView | None,
    reader: PlayerId | None,
) -> Outgoing | None:
    """It is not said to someone who is back in the game by now."""
    view = group.view
    out = {p: c for p, c in post.contacts.items() if not (table and view.is_in_game(table.id, p))}
    if not out:
        return None
    if reader:
        keys = private.join_keys(_, chat_of(group), view, table.id, reader) if table else []
        return Outgoing(board.loss_text(_, post.cause), [keys] if keys else [])
    names, mentions = await group.names(out), view.rules.mentions is not Mentions.NEVER
    return board.loss_message(_, replace(post, contacts=out), names, mentions)


async def _stats(_: Language, group: Reading, asker: PlayerId | None) -> Outgoing:
    tallies, standings = await group.tallies(), await group.standings()
    past = [season for season in standings.seasons.seasons if season.is_past]
    titles = [*await group.old_champions(), *chain(*(season.champions for season in past))]
    champions = latest(titles, records.CHAMPIONS_LISTED)
    winners = latest([*chain(*(each.league_winners for each in past))], records.LEAGUES_LISTED)
    named = (
        asker,
        *chain(*records.record_holders(tallies)),
        *(champion.player for champion in (*champions, *winners)),
    )
    names, is_private = await group.names(filter(None, named)), chat_of(group).is_private
    return records.stats_message(_, asker, tallies, champions, winners, names, is_private)


async def _past_hand(
    _: Language, group: Reading, post: posts.History | posts.Proof, topic: int | None
) -> Outgoing:
    last = None if post.serial else await group.last_hand_in(topic)
    serial = last.serial if last else post.serial
    hands = await (group.history() if serial is None else group.history_around(serial))
    past = next((past for past in hands if serial in (None, past.serial)), None)
    if past is None and not await group.history():
        return Outgoing(_("No hand has been finished here yet."))
    if past is None:
        return Outgoing(_("That is not among the last {hands} hands.", hands=HANDS_KEPT))
    names = await group.names(player.id for player in past.hand.players)
    if isinstance(post, posts.Proof):
        return history.proof_message(_, past, names)
    return history.history_message(_, chat_of(group).secret, hands, hands.index(past), names)


def _playing(game: str | None, rules: Rules) -> Rules:
    return replace(rules, game_key=game) if game else rules
