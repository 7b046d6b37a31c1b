"""Scripted players of each game."""
