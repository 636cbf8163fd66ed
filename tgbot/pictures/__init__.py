"""The pictures that the bot sends, drawn with Pillow. Every word comes in translated."""
