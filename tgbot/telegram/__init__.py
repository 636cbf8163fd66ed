"""Getting updates in and calls out, within Telegram's limits. It knows nothing of Seka."""
