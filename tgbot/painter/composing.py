"""Word a job from the newest state, reading what a page needs from the store."""

from collections.abc import Iterable
from functools import partial

from engine.hand import PlayerId
from engine.table_view import table_view
from engine.waiting import Pace, waiting
from tgbot.api.client import Api
from tgbot.api.outgoing import Outgoing
from tgbot.chat import records
from tgbot.chat.document import Chat, Page, Reply, Sheet
from tgbot.host.world import World
from tgbot.languages.language import Language, language
from tgbot.render import guides, history, menus, scores
from tgbot.render.command_list import chat_menus
from tgbot.render.table import table_message
from tgbot.store.protocol import Store


class Composer:
    def __init__(self, store: Store, api: Api, world: World, pace: Pace) -> None:
        self._store = store
        self._api = api
        self._world = world
        self._pace = pace

    def table(self, chat: Chat, sheet: Sheet) -> Outgoing:
        _, now, pace = language(chat.language), self._world.now(), self._pace
        if sheet.final:
            message = table_message(_, sheet.final, pace, chat.secret, is_final=True)
        else:
            table, left = chat.game.table(sheet.table), None
            if sheet.remind is not None:
                wait = waiting(chat.game, table, pace, now)
                left = wait.seconds if wait.deadline is None else max(1, wait.deadline - now)
            view = table_view(chat.game, table, now)
            message = table_message(_, view, pace, chat.secret, seconds_left=left)
        return message.plain() if sheet.plain else message

    async def replies(self, key: str, chat: Chat, replies: list[Reply]) -> Outgoing | None:
        """None when there is no longer anything to say."""
        first = replies[0]
        if first.page is Page.NOTICE:
            message: Outgoing | None = Outgoing("\n".join(reply.value for reply in replies))
        else:
            message = await self._page(language(chat.language), key, chat, first)
        return message.plain() if message and first.plain else message

    async def _page(self, _: Language, key: str, chat: Chat, reply: Reply) -> Outgoing | None:
        game, secret, offload = chat.game, chat.secret, self._world.offload
        table, now = chat.table_in(reply.topic), self._world.now()
        match reply.page:
            case Page.GREETING:
                return guides.greeting(_, secret, self._api.username, chat.is_private)
            case Page.HELP:
                return guides.help_page(_)
            case Page.RULES:
                return guides.rules_page(
                    _, game.rules_at(table) if table else game.rules, self._pace
                )
            case Page.RANKING:
                return await offload(partial(guides.ranking_picture, _, game.rules.ranking))
            case Page.PRIVACY:
                return guides.privacy_page(_, secret, chat.is_private, records.HANDS_KEPT)
            case Page.SETTINGS:
                return menus.settings_page(_, secret, game, self._pace, reply.value)
            case Page.LANGUAGES:
                return menus.languages_page(_, secret)
            case Page.COMMAND_MENU:
                return Outgoing("", command_menus=chat_menus(_, chat.id, chat.is_private))
            case Page.KICK if table:
                orders = {
                    seat.player: seat.order
                    for seat in table.seated()
                    if reply.value == "anyone" or game.accounts[seat.player].level
                }
                return menus.kick_page(_, secret, table_view(game, table, now), orders)
            case Page.PROMPT if table and table.live_hand and str(table.step) == reply.value:
                return menus.amount_prompt(_, table_view(game, table, now))
            case Page.TOP:
                snapshot = await self._store.snapshot(key)
                idle = await offload(partial(records.idle_accounts, snapshot)) if snapshot else {}
                return scores.top_page(_, game, (idle | game.accounts).values(), now)
            case Page.SUMMARY if reply.night:
                names = await self._names(key, chat, reply.night.nets)
                return await offload(partial(scores.summary_page, _, reply.night, names))
            case Page.HISTORY | Page.PROOF:
                return await self._past_hand(_, key, chat, reply)
        return None

    async def _past_hand(self, _: Language, key: str, chat: Chat, reply: Reply) -> Outgoing:
        hands = await records.read_history(self._store, key)
        # Hands are numbered by table, so this topic's own come first.
        wanted = sorted(hands, key=lambda past: past.topic != reply.topic)
        if reply.value:
            wanted = [
                p for p in wanted if reply.value in (f"number {p.number}", f"serial {p.serial}")
            ]
        if not hands:
            return Outgoing(_("No hand has been finished here yet."))
        if not wanted:
            return Outgoing(
                _("That is not among the last {hands} hands.", hands=records.HANDS_KEPT)
            )
        past = wanted[0]
        names = await self._names(key, chat, (player.id for player in past.hand.players))
        if reply.page is Page.PROOF:
            return history.proof_page(_, past, names)
        return history.history_page(_, chat.secret, hands, hands.index(past), names)

    async def _names(
        self, key: str, chat: Chat, players: Iterable[PlayerId]
    ) -> dict[PlayerId, str]:
        return await records.read_names(self._store, key, chat.game, players)
