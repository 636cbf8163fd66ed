"""The `seka` command: one file for each subcommand."""
