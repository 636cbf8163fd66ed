"""The whole bot against the Bot API simulator, on virtual time, with seeded players and faults.

    python -m tests.simulation --moves 100000     seeds 0, 1, 2... until that many moves are made
    python -m tests.simulation --seed 7 --trace   one seed, with every call, commit and fault

`episode` runs one seed. `fleet` holds the copies of the bot, each a `process` with its `wires`, on
SQLite or `real_redis`. `players` act in groups, `correspondents` in private chats, `visitors` on a
`page` over `sockets`, and `trouble` on all of them. `checks` watches every commit, call, frame and
answer. Each check says what it cannot demand, and `allowances` has the ceiling on that.
"""
