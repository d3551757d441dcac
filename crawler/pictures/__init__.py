"""From a picture's bytes to what is stored and served, and to the text that it shows."""
