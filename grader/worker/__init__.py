"""The trusted processes that run tasks. The engine starts `host` by name; nothing imports it."""
