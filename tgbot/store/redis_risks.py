"""Find the settings with which a Redis server could lose commits."""

from contextlib import suppress
from typing import Any

from redis.exceptions import ResponseError

from tgbot.store.protocol import Risk

# Each setting's value, what happens with any other, and whether that loses more than a moment.
_DURABLE = {
    "appendonly": ("yes", "without the append-only file (AOF), a restart loses chips", True),
    "appendfsync": ("always", "a power cut loses the last moves", False),
    "maxmemory-policy": ("noeviction", "eviction can delete a group's chips", True),
}


async def server_risks(
    client: Any, holds_chips: bool, has_run: bool, node: Any = None
) -> list[Risk]:
    """`node` is one primary of a cluster."""
    server = f"Redis {node.name}" if node else "Redis"
    config = await _settings(client, {"target_nodes": node} if node else {})
    can_set = "appendfsync" in config  # Only CONFIG tells that one.
    risks = []
    for name, (value, harm, is_grave) in _DURABLE.items():
        if (found := config.get(name, value)) != value:
            cure = _cure(f"{name} {value}", holds_chips, has_run, can_set)
            risks.append(Risk(f"{server} has {name} {found}: {harm}. {cure}", is_grave))
    if hidden := [f"{name} {want[0]}" for name, want in _DURABLE.items() if name not in config]:
        text = f"{server} hides its settings. Ask its provider for {', '.join(hidden)}."
        risks.append(Risk(text, is_grave=False))
    return risks


def _cure(setting: str, holds_chips: bool, has_run: bool, can_set: bool) -> str:
    """Turning the append-only file on by a restart loses what is in memory. Doing it by a command
    overwrites the file, which may have newer chips than an empty Redis or its last snapshot.
    """
    if not can_set:
        return f"Save a `seka backup`, and ask its provider for `{setting}`."
    if holds_chips and has_run and setting.startswith("appendonly"):
        return (
            f"Run `seka backup FILE`, put `{setting}` in redis.conf, and restart Redis. "
            "Only if it comes back empty, run `seka restore FILE`."
        )
    if holds_chips:
        return f"Run `redis-cli config set {setting}`, then put `{setting}` in redis.conf."
    return f"Put `{setting}` in redis.conf, and restart Redis."


async def _settings(client: Any, target: dict[str, Any]) -> dict[str, str]:
    config = {}
    # Hosted Redis often forbids CONFIG, and still tells two of the three in INFO.
    with suppress(ResponseError):
        info = await client.info(**target)
        if "aof_enabled" in info:
            config["appendonly"] = "yes" if info["aof_enabled"] else "no"
        if "maxmemory_policy" in info:
            config["maxmemory-policy"] = info["maxmemory_policy"]
    for name in _DURABLE:  # Before Redis 7, CONFIG GET takes one name.
        with suppress(ResponseError):
            config |= await client.config_get(name, **target)
    return config
