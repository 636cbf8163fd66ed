"""Word a job from the newest state, reading what a page needs from the store."""

from collections.abc import Callable
from itertools import chain

from engine.group.phase import Phase
from engine.group.views import TableView, recorded_table
from engine.hand.moves import PlayerId
from engine.rules import Pace, Rules
from engine.values import replace
from tgbot.core.screens import Reading, player_id
from tgbot.core.stored.history import HANDS_KEPT
from tgbot.host.world import World
from tgbot.languages.language import Language, language
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.outgoing import Key, Outgoing
from tgbot.telegram.chat import pages
from tgbot.telegram.chat.notes import chat_of
from tgbot.telegram.chat.state import MOST_MENTIONS, HandMessage, Reply
from tgbot.telegram.painter.studio import Studio
from tgbot.telegram.render import (
    guides,
    history,
    menus,
    planning,
    records,
    scores,
    tournaments,
)
from tgbot.telegram.render.app_link import AppLinks
from tgbot.telegram.render.command_list import chat_menus
from tgbot.telegram.render.games import game_menu
from tgbot.telegram.render.notes import Occasion, stop_notice
from tgbot.telegram.render.table import aside_message, table_message


class Composer:
    def __init__(self, api: Api, world: World, pace: Pace, links: Callable[[], AppLinks]) -> None:
        self._links = links
        self._api = api
        self._world = world
        self._pace = pace
        self._studio = Studio(world)

    def table(self, group: Reading, message: HandMessage) -> Outgoing:
        _, chat = language(group.language), chat_of(group)
        view = recorded_table(message.final) if message.final else group.view.table(message.table)
        link = self._links().key(_, group.key, message.topic)
        if message.is_aside:
            text = aside_message(_, view, chat.secret, link)
        else:
            occasion = Occasion() if message.final else self._occasion(group, message, link)
            text = table_message(_, view, chat.secret, occasion)
        return text.plain() if message.plain else text

    def _occasion(self, group: Reading, message: HandMessage, link: Key | None) -> Occasion:
        chat, wait = chat_of(group), group.view.waiting(message.table, self._pace)
        seconds, last = wait.seconds, chat.result_before(message)
        if (message.to_call or group.lookers) and wait.deadline is not None:
            seconds = max(1, wait.deadline - self._world.now())
        reader = player_id(group.key, chat.id) if chat.is_private else None
        return Occasion(
            seconds=seconds,
            now=self._world.now(),
            called=tuple(message.to_call[:MOST_MENTIONS]),
            last_result=last,
            own_cards=group.view.own_cards(message.table, reader) if reader else None,
            is_guided=chat.is_guided,
            is_last_edit=message.has_picture,
            link=link,
            typed_limits=group.view.status(message.table).limits,
        )

    async def replies(self, group: Reading, replies: list[Reply]) -> Outgoing | None:
        """None when there is no longer anything to say."""
        first = replies[0]
        if notices := [r.page.html for r in replies if isinstance(r.page, pages.Notice)]:
            text: Outgoing | None = Outgoing("\n".join(notices))
        elif first.plain and isinstance(first.page, pages.Proof):
            return history.proof_refused(language(group.language))
        else:
            text = await self._page(language(group.language), group, first.page, first.topic)
        return text.plain() if text and first.plain else text

    async def _page(
        self, _: Language, group: Reading, page: pages.Page, topic: int | None
    ) -> Outgoing | None:
        chat, view = chat_of(group), group.view
        table, secret = view.table_in(topic), chat.secret
        match page:
            case pages.Greeting():
                reader = player_id(group.key, chat.id)
                rung = (await group.tally(reader)).rungs if chat.is_private and view.hands else 0
                return guides.greeting(
                    _, secret, self._api.username, rung if chat.is_private else None
                )
            case pages.Help():
                return guides.help_page(_)
            case pages.RulesText():
                rules = _playing(page.game, (table or view).rules)
                return guides.rules_page(_, rules, self._pace, bool(table and table.tournament))
            case pages.RankingPicture():
                rules = _playing(page.game, (table or view).rules)
                return await self._studio.ranking(_, group, rules)
            case pages.Privacy():
                return guides.privacy_page(
                    _, secret, chat.is_private, HANDS_KEPT, any(self._links())
                )
            case pages.SettingsMenu(section):
                return menus.settings_page(_, secret, view, self._pace, section)
            case pages.LanguageMenu(is_personal):
                return menus.languages_page(_, secret, is_personal, chat.is_private)
            case pages.CommandMenu():
                return Outgoing("", command_menus=chat_menus(_, chat.id, chat.is_private))
            case pages.KickMenu(lists_people) if table:
                return menus.kick_page(_, secret, table, lists_people)
            case pages.AmountPrompt(step, again) if table:
                is_current = (table.phase, table.step) == (Phase.BETTING, step)
                return menus.amount_prompt(_, table, again) if is_current else None
            case pages.TableMoved():
                return Outgoing(_("The table's topic is closed, so the game goes on here."))
            case pages.Top():
                return await _top(_, group)
            case pages.Stats(_asker, name) if name:
                tallies = await group.tallies()
                return records.others_page(_, name, tallies, await group.names(tallies))
            case pages.Stats(player):
                return await _stats(_, group, player)
            case pages.SeasonEnd(champions):
                names = await group.names(champion.player for champion in champions)
                return records.season_end(_, champions, names)
            case pages.GameMenu() if table:
                return game_menu(_, secret, table)
            case pages.StopNotice() if table:
                return stop_notice(_, secret, table, self._world.now())
            case pages.Summary(tournament=progress, places=places) if progress and places:
                names = await group.names(player for _place, player in places)
                return tournaments.places_page(_, secret, page, progress, names)
            case pages.Summary(night=night):
                return scores.summary_page(_, secret, page, await group.names(night.nets))
            case pages.Chart():
                return await self._studio.chart(_, group, page)
            case pages.Showdown(serial):
                for past in await group.history():
                    if past.serial == serial:
                        return await self._studio.showdown(_, group, past)
            case pages.History() | pages.Proof():
                return await _past_hand(_, group, page, topic)
        return await _planning(_, group, page, table, self._world.now())


async def _planning(
    _: Language, group: Reading, page: pages.Page, table: TableView | None, now: float
) -> Outgoing | None:
    chat = chat_of(group)
    match page:
        case pages.ZoneMenu():
            return planning.zone_menu(_, chat, now)
        case pages.DayMenu():
            return planning.day_menu(_, chat, now, page.programme)
        case pages.TimeMenu():
            return planning.time_menu(_, chat, page)
        case pages.PlanCard() if chat.plan:
            names = await group.names(chat.plan.coming)
            return planning.plan_card(_, chat, chat.plan, group.view.rules.game, names, now)
        case pages.OldPlanCard():
            return planning.old_card(_)
        case pages.PlanEnded():
            return planning.plan_ended(_)
        case pages.PlanMissed(at):
            return planning.plan_missed(_, chat, at, now)
        case pages.PlanBlocked(programme):
            return planning.plan_blocked(_, programme)
        case pages.Invitation(pages.Cause.TOPIC_GONE as cause, contacts):
            return planning.invitation(_, chat, cause, contacts, await group.names(contacts), now)
        case pages.Invitation(pages.Cause.GAME_MOVED | pages.Cause.GAME_OFF as cause, contacts):
            if contacts and (chat.plan or cause is pages.Cause.GAME_OFF):
                return planning.invitation(
                    _, chat, cause, contacts, await group.names(contacts), now
                )
        case pages.Invitation(cause, contacts) if table or cause is pages.Cause.GAME_SOON:
            absent = {p: c for p, c in contacts.items() if not (table and table.is_seated(p))}
            if absent:
                return planning.invitation(_, chat, cause, absent, await group.names(absent), now)
    return None


async def _top(_: Language, group: Reading) -> Outgoing:
    view, tallies = group.view, await group.tallies()
    wins = {player: tally.tournaments_won for player, tally in tallies.items() if tally.tournaments}
    best = sorted(wins, key=lambda player: (-wins[player], player))[: scores.TOP]
    names = await group.names(best)
    has_tournament = any(view.table(table).tournament for table in view.tables)
    winners = [(names[player], wins[player]) for player in best]
    return scores.top_page(_, await group.standings(), winners, has_tournament)


async def _stats(_: Language, group: Reading, asker: PlayerId | None) -> Outgoing:
    tallies, champions = (
        await group.tallies(),
        (await group.champions())[-records.CHAMPIONS_LISTED :],
    )
    named = (
        asker,
        *chain(*records.record_holders(tallies)),
        *(champion.player for champion in champions),
    )
    names = await group.names(filter(None, named))
    return records.stats_page(_, asker, tallies, champions, names, chat_of(group).is_private)


async def _past_hand(
    _: Language, group: Reading, page: pages.History | pages.Proof, topic: int | None
) -> Outgoing:
    hands = await group.history()
    if not hands:
        return Outgoing(_("No hand has been finished here yet."))
    wanted = [
        past
        for past in sorted(hands, key=lambda past: past.topic != topic)
        if page.serial in (None, past.serial)
    ]
    if not wanted:
        return Outgoing(_("That is not among the last {hands} hands.", hands=HANDS_KEPT))
    past = wanted[0]
    names = await group.names(player.id for player in past.hand.players)
    if isinstance(page, pages.Proof):
        return history.proof_page(_, past, names)
    return history.history_page(_, chat_of(group).secret, hands, hands.index(past), names)


def _playing(game: str | None, rules: Rules) -> Rules:
    return replace(rules, game_key=game) if game else rules
