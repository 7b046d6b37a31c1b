"""How a player fails to be random: a folder for each game, and what they share. None of it needs numpy."""
