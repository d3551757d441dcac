"""One command for each operation that changes a domain. `app/command.py` says what one is."""
