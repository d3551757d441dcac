"""What a build knows of where things are explained: definitions, introductions, easier pages."""
