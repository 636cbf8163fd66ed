"""The Mini App as a screen: a page that draws frames and sends orders, in the chat's words."""
