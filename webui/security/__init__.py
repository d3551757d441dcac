"""Who may do what, and the checks that every request passes."""
