"""The headline figures of levels, search and concepts, and the gate that holds them."""
