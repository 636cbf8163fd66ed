"""The `seka` command: its arguments, and the tools around a running bot."""
