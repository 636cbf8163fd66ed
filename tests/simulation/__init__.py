"""The whole bot against the Bot API simulator, on virtual time, with seeded players and faults.

    python -m tests.simulation --moves 100000     seeds 0, 1, 2... until that many moves are made
    python -m tests.simulation --seed 7 --trace   one seed, with every call, commit and fault

`episode` runs one seed. `fleet` holds the copies of the bot, `players` and `trouble` act on them,
and `checks` watches every commit, call and answer. Each check says what it cannot demand.
"""
