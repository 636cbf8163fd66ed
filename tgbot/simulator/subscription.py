"""The API's methods by which a bot chooses how to get its updates."""

import math
import re

from tgbot.simulator.calls import Call
from tgbot.simulator.errors import Json, conflict, mistake, too_many_requests
from tgbot.simulator.webhook import Webhook, WebhookSender
from tgbot.simulator.world import World

_SAME_OFFSET_SECONDS = 0.5
_UPDATE_KINDS = frozenset(
    (  # noqa: SIM905
        "message edited_message channel_post edited_channel_post business_connection "
        "business_message edited_business_message deleted_business_messages message_reaction "
        "message_reaction_count inline_query chosen_inline_result callback_query shipping_query "
        "pre_checkout_query purchased_paid_media poll poll_answer my_chat_member chat_member "
        "chat_join_request chat_boost removed_chat_boost managed_bot guest_message"
    ).split()
)


class Subscription:
    def __init__(self, world: World, sender: WebhookSender) -> None:
        self._updates = world.updates
        self._sender = sender
        self._last_set = -math.inf
        self._last_poll = (0, -math.inf)  # its offset and time

    def set_webhook(self, call: Call) -> bool:
        url, secret = call.string("url"), call.string("secret_token")
        if not url:
            return self.delete_webhook(call)
        # Copies of a bot that start together meet this through no fault of their own.
        if call.time < self._last_set + 1:
            raise too_many_requests(1)
        # Like a self-hosted Bot API server, this one takes plain HTTP and any port.
        if not re.match(r"https?://[^/\s]+", url):
            raise mistake("invalid webhook URL specified")
        if len(secret) > 256:
            raise mistake("secret token is too long")
        if not re.fullmatch("[A-Za-z0-9_-]*", secret):
            raise mistake("secret token contains unallowed characters")
        asked = call.integer("max_connections", 40)
        webhook = Webhook(url, secret, min(max(asked, 1), 100))
        if webhook.max_connections != asked:
            call.warnings.append("max_connections must be from 1 to 100")

        self._read_allowed(call)
        self._last_set = call.time
        self._updates.end_poll("terminated by setWebhook request")
        self._sender.set_webhook(webhook)
        return True

    def delete_webhook(self, call: Call) -> bool:
        self._sender.set_webhook(None)
        return True

    def get_webhook_info(self, call: Call) -> Json:
        self._updates.drop_expired()
        webhook = self._sender.webhook
        info: Json = {
            "url": webhook.url if webhook else "",
            "has_custom_certificate": False,
            "pending_update_count": len(self._updates.pending),
        }
        if webhook:
            info["max_connections"] = webhook.max_connections
        if self._updates.allowed:
            info["allowed_updates"] = self._updates.allowed
        if self._sender.last_error:
            info["last_error_date"], info["last_error_message"] = self._sender.last_error
        return info

    async def get_updates(self, call: Call) -> list[Json]:
        if self._sender.webhook:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._read_allowed(call)
        limit = min(max(call.integer("limit", 100), 1), 100)
        offset, (last_offset, last_time) = call.integer("offset"), self._last_poll
        if offset < 0:
            raise mistake("a negative offset drops updates, and is not simulated")
        self._last_poll = offset, call.time
        if offset == last_offset and call.time < last_time + _SAME_OFFSET_SECONDS:
            limit = 1
        updates = await self._updates.poll(offset, limit, call.integer("timeout"))
        return [update.json() for update in updates]

    def _read_allowed(self, call: Call) -> None:
        kinds = call.array("allowed_updates")
        if kinds is not None:
            self._updates.allowed = [str(kind) for kind in kinds]
            unknown = [kind for kind in self._updates.allowed if kind not in _UPDATE_KINDS]
            call.warnings.extend(f'unknown kind of update "{kind}"' for kind in unknown)
