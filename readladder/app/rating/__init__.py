"""Rating texts from outside, and training and evaluating models."""
