"""A user's spreadsheet or text file as columns with roles. `people` reads presses from those, and `archive` links."""
