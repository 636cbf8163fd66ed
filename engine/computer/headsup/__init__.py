"""Solving the rest of a hand once two players are left, from the real stacks, bank and amounts."""
