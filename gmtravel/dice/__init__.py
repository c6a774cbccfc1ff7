"""Dice and formulas, roll tables, where rolls come from, and their odds."""
