"""Models that give a text a level from its language alone."""
