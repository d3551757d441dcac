"""Reading: from the bytes of a file or a reply to pages and concept lists."""
