"""The game's sentences, without markup. Each screen says how it writes a name."""
