"""`seka demo`: a group chat in the browser, played against the real bot on the simulator."""
