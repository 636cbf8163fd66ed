"""What `/metrics` reports. No label holds a chat, a player or a card."""

from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        counter = partial(Counter, registry=self.registry)
        gauge = partial(Gauge, registry=self.registry)
        histogram = partial(Histogram, registry=self.registry)
        self.moves = counter("seka_moves", "Moves committed by this copy.")
        self.open_tables = gauge("seka_open_tables", "Open tables in the store, over all copies.")
        self.answer_seconds = histogram(
            "seka_answer_seconds",
            "From an update's arrival to its answer, the commit included.",
            buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2),
        )
        self.behind_seconds = histogram(
            "seka_table_behind_seconds",
            "From a change at a table to its showing in the chat.",
            buckets=(0.1, 0.5, 1, 2, 4, 8, 16, 60),
        )
        self.telegram_errors = counter("seka_telegram_errors", "Failed Bot API calls.", ["kind"])
        self.store_errors = counter("seka_store_errors", "Changes that the store could not take.")
        self.unreadable = counter(
            "seka_unreadable_documents", "Reads of damaged or newer documents."
        )
        self.waiting_chats = gauge(
            "seka_waiting_chats", "Chats in this copy's lines for the overall limit.", ["urgency"]
        )
        self.app_sockets = gauge("seka_app_sockets", "Mini App pages that this copy has admitted.")
        self.app_refusals = counter(
            "seka_app_refusals", "Mini App pages that were turned away or cut off.", ["reason"]
        )
        self.solver_fallbacks = counter(
            "seka_solver_fallbacks", "Moves of hard computers that there was no time to solve."
        )
        self.coach_refusals = counter(
            "seka_coach_refusals", "Reviews and hints that the coach was too busy for."
        )
        self.dropped_replies = counter(
            "seka_dropped_replies", "Replies given up before any call.", ["reason"]
        )
