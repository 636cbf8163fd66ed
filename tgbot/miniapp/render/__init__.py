"""Views into frames. All that a page shows is worded here, and all of it is plain text."""
