"""What the host sets and sees: settings, logs, metrics, and the outside world."""
