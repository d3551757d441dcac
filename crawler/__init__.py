"""From concepts to URLs to bytes to clean pages."""
