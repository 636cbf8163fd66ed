"""What a person can do and be told, on any screen. A screen only draws it."""
