"""Formulas, which a page holds as TeX."""
