"""Boxes that cheat, to show what the audit catches."""
