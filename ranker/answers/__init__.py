"""What a build can tell a reader besides search results."""
