"""How people tend to play, fitted to 679 records by mindreader.lab.fit_prior. docs/machines.md credits the data.

These numbers are part of the rules. Other numbers make another version of the ensemble.
"""

# A starting weight and a learning rate for each cue. In a pattern, S is the same side and D a different one.
PRIOR = (
    (187, 332),  # always
    (48, 134),  # switched last time
    (47, 45),  # switched 2 moves ago
    (69, 15),  # switched 3 moves ago
    (231, 55),  # on the same side 2 moves before the last
    (129, 25),  # on the same side 3 moves before the last
    (91, 9),  # on the same side 4 moves before the last
    (21, 33),  # on the same side 5 moves before the last
    (146, 7),  # on the same side 6 moves before the last
    (168, 320),  # six on one side
    (3, 13),  # lost last time
    (-58, 8),  # lost 2 rounds ago
    (-43, 16),  # lost by switching, or won by staying
    (314, 104),  # this side is ahead, of late
    (644, 59),  # this side is ahead, over about 10 moves
    (-168, 367),  # this side is ahead, over about 20 moves
    (126, 659),  # has been switching, of late
    (-399, 52),  # has been switching, over about 10 moves
    (0, 65),  # on the right
    (-224, 65),  # on the side of their first move
    (391, 35),  # early in the game
    (376, 1024),  # early, and this side is ahead
    (-383, 47),  # early, and on the side of their first move
    (-153, 384),  # after SSSS
    (-154, 281),  # after SSSD
    (64, 396),  # after SSDS
    (158, 46),  # after SSDD
    (-261, 228),  # after SDSS
    (173, 384),  # after SDSD
    (-194, 36),  # after SDDS
    (94, 267),  # after SDDD
    (0, 28),  # after DSSS
    (-386, 222),  # after DSSD
    (125, 369),  # after DSDS
    (473, 32),  # after DSDD
    (163, 54),  # after DDSS
    (68, 45),  # after DDSD
    (-250, 417),  # after DDDS
    (238, 51),  # after DDDD
)
