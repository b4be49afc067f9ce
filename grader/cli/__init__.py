"""The command-line interface. Only this package prints or prompts."""
