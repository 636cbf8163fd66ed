"""The calls that a chat is owed beside its tables, and when any call may go. It is stored."""

from tgbot.chat.state.posts import Post, is_news, is_single
from tgbot.core.stored.formats import Editable

_MOST_REPLIES, _MOST_NEWS = 12, 24
_MOST_TO_DELETE = 20


class Reply(Editable):
    """A post that waits for its call."""

    post: Post
    topic: int | None = None
    edit: int | None = None  # the message to replace, for a menu
    id: int = 0
    created: float = 0
    tries: int = 0
    plain: bool = False

    @property
    def subject(self) -> object:
        about = [getattr(self.post, name) for name in self.post.subject]
        return self.edit or (type(self.post), self.topic, about)


class Standing(Editable):
    """A message whose button takes back a game's pause, or else its stop."""

    game: int
    is_pause: bool = False


class Lease(Editable):
    """The sole right to call Telegram about this chat."""

    copy: str  # which running copy of the bot holds it
    until: float


class Outbox(Editable):
    replies: list[Reply] = []
    replies_made: int = 0
    standing: dict[int, Standing] = {}  # by message
    to_delete: list[int] = []
    singles: dict[str, int] = {}  # in a private chat, the message of each such kind of post
    seat_call: int | None = None  # in a private chat, the latest that told of a freed seat
    delete_at: float = 0  # when to try again
    delete_tries: int = 0
    has_menus: bool = False  # of its own, in the language that it chose
    menus_at: float | None = None  # when to try again to register them

    lease: Lease | None = None
    spent_until: float = 0  # of the chat's limit on calls
    since_reply: int = 0  # calls for tables since the last reply
    quiet_until: float = 0  # set by Telegram's 429
    retry_at: float = 0
    failures: int = 0

    def reply(self, post: Post, now: float, topic: int | None, edit: int | None = None) -> None:
        self.replies_made += 1
        reply = Reply(post, topic, edit, self.replies_made, now)
        for at, old in enumerate(self.replies):
            if old.subject == reply.subject:
                self.replies[at] = reply
                return
        alike = [old for old in self.replies if is_news(old.post) == is_news(post)]
        if len(alike) >= (_MOST_NEWS if is_news(post) else _MOST_REPLIES):
            self.replies.remove(alike[0])
        self.replies.append(reply)

    def delete(self, message: int | None) -> None:
        if message is not None and message not in self.to_delete:
            self.to_delete = [*self.to_delete[1 - _MOST_TO_DELETE :], message]

    def note_said(self, post: Post, message: int) -> None:
        if is_single(post):
            self.withdraw(type(post))
            self.singles[type(post).__name__] = message

    def withdraw(self, kind: type[Post]) -> None:
        self.delete(self.singles.pop(kind.__name__, None))

    def drop(self, replies: list[Reply]) -> None:
        done = {reply.id for reply in replies}
        self.replies = [reply for reply in self.replies if reply.id not in done]

    def deleted(self, message: int) -> None:
        self.to_delete = [other for other in self.to_delete if other != message]
        self.delete_at = self.delete_tries = 0

    @property
    def is_empty(self) -> bool:
        return not self.replies and not self.to_delete

    @property
    def allowed_at(self) -> float:
        return max(self.quiet_until, self.retry_at)

    def back_off(self, now: float, longest: float) -> None:
        self.retry_at = now + min(longest, 0.5 * 2 ** min(self.failures, 10))
        self.failures += 1
