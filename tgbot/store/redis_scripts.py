"""The Lua that makes each step atomic. Every key that a script touches is passed in KEYS."""

import hashlib
from typing import NamedTuple

from tgbot.store.protocol import LONGEST_BOOKING, RECEIPT_SECONDS, WATCH_SECONDS

CHANNEL = "seka:channel:"


class Script(NamedTuple):
    source: str
    sha: str


def _script(source: str) -> Script:
    return Script(source, hashlib.sha1(source.encode()).hexdigest())


# A cluster passes a message on to every node, so a listener may be at any.
_TELL = f"""
for _, watcher in ipairs(redis.pcall('SMEMBERS', KEYS[5])) do
  if watcher ~= copy then redis.pcall('PUBLISH', '{CHANNEL}' .. watcher, key) end
end
"""

# KEYS: the key's hash; its shard's due set, key set and table count; the set of copies that watch
# it; the receipt, if any.
# ARGV: key, the expected document, document, due, tables, answer, copy, then field-value pairs.
COMMIT = _script(f"""
local key, expected, document, due, tables, answer, copy = unpack(ARGV, 1, 7)
local stored, had = unpack(redis.call('HMGET', KEYS[1], 'document', 'tables'))
if stored == document then return end
local earlier = KEYS[6] and redis.call('GET', KEYS[6])
if earlier then return {{stored, earlier}} end
if (stored or '') ~= expected then return {{stored}} end

-- Redis keeps the writes of a script that fails, so whatever can fail comes before the document.
if not stored then redis.call('SADD', KEYS[3], key) end
if due == '' then redis.call('ZREM', KEYS[2], key) else redis.call('ZADD', KEYS[2], due, key) end
redis.call('HSET', KEYS[1], 'document', document, 'tables', tables)
for i = 8, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
  else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
end
if KEYS[6] then redis.call('SET', KEYS[6], answer, 'EX', {RECEIPT_SECONDS}) end
local opened = tables - (tonumber(had) or 0)
if opened ~= 0 then redis.pcall('INCRBY', KEYS[4], opened) end
{_TELL}""")

# KEYS: the set of copies that watch a key. ARGV: copy.
WATCH = _script(f"""
redis.call('SADD', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], {WATCH_SECONDS})
""")

# KEYS: as for COMMIT. ARGV: key.
SNAPSHOT = _script("""
return {redis.call('HGETALL', KEYS[1]), redis.call('ZSCORE', KEYS[2], ARGV[1])}
""")

# KEYS: as for COMMIT. ARGV: key, and the expected document if it matters.
DELETE = _script(f"""
local key, copy = ARGV[1], nil
local stored, had = unpack(redis.call('HMGET', KEYS[1], 'document', 'tables'))
if stored and ARGV[2] and stored ~= ARGV[2] then return stored end
redis.call('DECRBY', KEYS[4], tonumber(had) or 0)
redis.call('DEL', KEYS[1])
redis.call('ZREM', KEYS[2], key)
redis.call('SREM', KEYS[3], key)
{_TELL}redis.call('DEL', KEYS[5])
""")

# KEYS: due sets. ARGV: due by, until.
CLAIM = _script("""
local claimed = {}
for _, due in ipairs(KEYS) do
  -- An error reads as an empty list, so one damaged set does not stop the other shards' timers.
  for _, key in ipairs(redis.pcall('ZRANGEBYSCORE', due, '-inf', ARGV[1], 'LIMIT', 0, 16)) do
    redis.call('ZADD', due, ARGV[2], key)
    claimed[#claimed + 1] = key
  end
end
return claimed
""")

# KEYS: the timeline, so that in a cluster every copy asks the same node.
TIME = _script("return redis.call('TIME')")

# KEYS: the timeline. ARGV: now, seconds.
RESERVE = _script(f"""
local now = tonumber(ARGV[1])
local start = tonumber(redis.call('GET', KEYS[1])) or now
if start < now or start > now + {LONGEST_BOOKING} then start = now end
redis.call('SET', KEYS[1], string.format('%.6f', start + ARGV[2]), 'EX', {LONGEST_BOOKING})
return string.format('%.6f', start)
""")
