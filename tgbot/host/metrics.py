"""What `/metrics` reports. No label holds a chat, a player or a card."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.moves = Counter("seka_moves", "Moves committed by this copy.", registry=registry)
        self.open_tables = Gauge(
            "seka_open_tables", "Open tables in the store, over all copies.", registry=registry
        )
        self.answer_seconds = Histogram(
            "seka_answer_seconds",
            "From an update's arrival to its answer, the commit included.",
            buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2),
            registry=registry,
        )
        self.behind_seconds = Histogram(
            "seka_table_behind_seconds",
            "From a change at a table to its showing in the chat.",
            buckets=(0.1, 0.5, 1, 2, 4, 8, 16, 60),
            registry=registry,
        )
        self.telegram_errors = Counter(
            "seka_telegram_errors", "Failed Bot API calls.", ["kind"], registry=registry
        )
        self.store_errors = Counter(
            "seka_store_errors", "Changes that the store could not take.", registry=registry
        )
        self.unreadable = Counter(
            "seka_unreadable_documents", "Reads of damaged or newer documents.", registry=registry
        )
        self.waiting_chats = Gauge(
            "seka_waiting_chats",
            "Chats in this copy's lines for the overall limit.",
            ["urgency"],
            registry=registry,
        )
        self.app_sockets = Gauge(
            "seka_app_sockets", "Mini App pages that this copy has admitted.", registry=registry
        )
        self.app_refusals = Counter(
            "seka_app_refusals",
            "Mini App pages that were turned away or cut off.",
            ["reason"],
            registry=registry,
        )
        self.dropped_replies = Counter(
            "seka_dropped_replies",
            "Replies given up before any call.",
            ["reason"],
            registry=registry,
        )
