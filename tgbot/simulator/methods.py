"""Every method that is simulated, with the parameters that it knows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from tgbot.simulator.calls import Call
from tgbot.simulator.errors import Json
from tgbot.simulator.menus import Menus
from tgbot.simulator.messaging import Messaging
from tgbot.simulator.subscription import Subscription
from tgbot.simulator.world import World

_SEND = (
    "chat_id message_thread_id parse_mode reply_markup reply_parameters "
    "disable_notification protect_content"
)
_TEXT = "text link_preview_options"


@dataclass(frozen=True)
class Method:
    name: str
    run: Callable[[Call], Any]  # gives the result, or a coroutine that does
    parameters: frozenset[str]

    @property
    def spends_budget(self) -> bool:
        return self.name.startswith(("send", "edit"))

    @property
    def writes_to_chat(self) -> bool:
        return self.spends_budget or self.name == "deleteMessage"

    @property
    def fits_webhook_response(self) -> bool:
        return not (self.name.startswith("get") or self.name.endswith("Webhook"))


def methods(world: World, subscription: Subscription, menus: Menus) -> dict[str, Method]:
    """By lower-case name: Telegram takes any letter case."""
    messaging, profile = Messaging(world), world.profile

    def get_me(call: Call) -> Json:
        return world.bot.json() | {
            "can_join_groups": world.can_join_groups,
            "can_read_all_group_messages": not world.privacy_mode,
            "supports_inline_queries": False,
            "has_main_web_app": world.main_app_url is not None,
        }

    table: list[tuple[str, Callable[[Call], Any], str]] = [
        ("getMe", get_me, ""),
        (
            "setWebhook",
            subscription.set_webhook,
            "url secret_token allowed_updates max_connections",
        ),
        ("deleteWebhook", subscription.delete_webhook, ""),
        ("getWebhookInfo", subscription.get_webhook_info, ""),
        ("getUpdates", subscription.get_updates, "offset limit timeout allowed_updates"),
        ("setMyCommands", menus.set_my_commands, "commands scope language_code"),
        ("getMyCommands", menus.get_my_commands, "scope language_code"),
        ("deleteMyCommands", menus.delete_my_commands, "scope language_code"),
        ("getChatMenuButton", profile.get_menu_button, ""),
        ("setChatMenuButton", profile.set_menu_button, "menu_button"),
        ("getMyDescription", partial(profile.get_text, "description"), "language_code"),
        ("setMyDescription", partial(profile.set_text, "description"), "description language_code"),
        ("getMyShortDescription", partial(profile.get_text, "short_description"), "language_code"),
        (
            "setMyShortDescription",
            partial(profile.set_text, "short_description"),
            "short_description language_code",
        ),
        ("getUserProfilePhotos", profile.get_photos, "user_id offset limit"),
        ("setMyProfilePhoto", profile.set_photo, "photo"),
        ("sendMessage", messaging.send_message, f"{_SEND} {_TEXT}"),
        ("sendPhoto", messaging.send_photo, f"{_SEND} photo caption"),
        (
            "sendDocument",
            messaging.send_document,
            f"{_SEND} document caption disable_content_type_detection",
        ),
        (
            "editMessageText",
            messaging.edit_message_text,
            f"chat_id message_id parse_mode reply_markup {_TEXT}",
        ),
        ("deleteMessage", messaging.delete_message, "chat_id message_id"),
        ("getChat", messaging.get_chat, "chat_id"),
        ("getChatAdministrators", messaging.get_chat_administrators, "chat_id"),
        ("getChatMember", messaging.get_chat_member, "chat_id user_id"),
        (
            "answerCallbackQuery",
            world.presses.answer,
            "callback_query_id text show_alert url cache_time",
        ),
    ]
    return {name.lower(): Method(name, run, frozenset(known.split())) for name, run, known in table}
