"""How `hard` plays `seka33`: by networks that `engine.computer.solver` trained in self-play.

`spot`, `betting`, `menu` and `features` are also compiled by the solver, so that it cannot disagree
with the bot. That is why they keep to plain loops over numbers.
"""
