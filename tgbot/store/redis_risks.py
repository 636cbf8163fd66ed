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


async def server_risks(client: Any, node: Any = None) -> list[Risk]:
    """`node` is one primary of a cluster."""
    server = f"Redis {node.name}" if node else "Redis"
    config = await _settings(client, {"target_nodes": node} if node else {})
    risks = [
        Risk(f"{server} has {name} {found}: {harm}. {_cure(name, value)}", is_grave)
        for name, (value, harm, is_grave) in _DURABLE.items()
        if (found := config.get(name, value)) != value
    ]
    if hidden := [f"{name} {want[0]}" for name, want in _DURABLE.items() if name not in config]:
        text = f"{server} hides its settings. Ask its provider for {', '.join(hidden)}."
        risks.append(Risk(text, is_grave=False))
    return risks


def _cure(name: str, value: str) -> str:
    """A Redis that is restarted to turn its append-only file on comes back empty."""
    return f"Run `redis-cli config set {name} {value}`, then put `{name} {value}` in redis.conf."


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
