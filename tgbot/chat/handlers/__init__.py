"""From an update to a committed change and a private answer. Handlers never send."""
