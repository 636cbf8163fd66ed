"""Turn views into texts and keyboards, with no I/O."""
