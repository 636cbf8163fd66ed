"""Judging a player's moves by what they knew when they made them."""
