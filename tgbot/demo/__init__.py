"""`seka demo`: a group and its private chats in the browser, with the real bot on the simulator."""
