"""The Mini App as a screen: a web page that draws offers and hands them back."""
