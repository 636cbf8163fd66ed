"""How `hard` plays `seka33`: from books that `engine.computer.solver` made in self-play.

`spot`, `betting`, `menu` and `keys` are also compiled by the solver, so that it cannot disagree
with the bot. That is why they keep to plain loops over whole numbers.
"""
