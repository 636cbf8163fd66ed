"""Makes the calls that a chat is owed. It draws the newest state, within the limits."""
