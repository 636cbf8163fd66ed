"""What the bot stores about each chat: the messages that it has posted, and those it owes."""
