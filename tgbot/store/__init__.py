"""Where documents are kept: one protocol, on Redis or SQLite. Documents are opaque here."""
