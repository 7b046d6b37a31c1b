"""Did the box play fair? Lines go in and findings come out, with no I/O. docs/audit.md says what is checked.

Start at `auditor`, which takes one box's events in order. It gives each game's to the exact checks in `game`, and each
finished game to the statistical ones in `commutator`, `luck` and `endings`. `follower` is the way in for a live box.
"""
