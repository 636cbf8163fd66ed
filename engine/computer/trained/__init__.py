"""How `hard` plays `seka33` in a crowd: by a network that `engine.computer.solver` trained.

`spot`, `betting`, `menu` and `features` are also compiled by the solver, so that it cannot disagree
with the bot. That is why they keep to plain loops over numbers.
"""
