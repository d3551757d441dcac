"""The pages of one build: which are left out, and how the rest are numbered."""
