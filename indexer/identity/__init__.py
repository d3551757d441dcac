"""Whether two texts are the same, and which page is which after a change. All of it is pure."""
