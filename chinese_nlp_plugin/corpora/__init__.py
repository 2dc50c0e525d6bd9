"""Reading corpora as they are published, preparing them, and synthesising errors."""
