"""How people tend to play, fitted to 679 records by mindreader.lab.fit_prior. docs/machines.md credits the data.

These numbers are part of the rules. Other numbers make another version of the ensemble.
"""

# A starting weight and a learning rate for each cue. In a pattern, S is the same side and D a different one.
PRIOR = (
    (-31, 214),  # always
    (40, 128),  # switched last time
    (-46, 37),  # switched 2 moves ago
    (-42, 35),  # switched 3 moves ago
    (198, 33),  # on the same side 2 moves before the last
    (98, 33),  # on the same side 3 moves before the last
    (-9, 32),  # on the same side 4 moves before the last
    (-47, 50),  # on the same side 5 moves before the last
    (100, 18),  # on the same side 6 moves before the last
    (-202, 44),  # six on one side
    (-236, 36),  # lost last time
    (-176, 23),  # lost 2 rounds ago
    (-126, 35),  # lost by switching, or won by staying
    (140, 69),  # this side is ahead, of late
    (813, 83),  # this side is ahead, over about 10 moves
    (-62, 92),  # this side is ahead, over about 20 moves
    (103, 493),  # has been switching, of late
    (-223, 29),  # has been switching, over about 10 moves
    (0, 92),  # on the right
    (-270, 92),  # on the side of their first move
    (-302, 41),  # early in the game
    (-103, 43),  # early, and this side is ahead
    (30, 40),  # early, and on the side of their first move
    (110, 45),  # after SSSS
    (15, 43),  # after SSSD
    (164, 49),  # after SSDS
    (-100, 39),  # after SSDD
    (-154, 43),  # after SDSS
    (102, 45),  # after SDSD
    (-133, 42),  # after SDDS
    (-96, 41),  # after SDDD
    (-117, 39),  # after DSSS
    (-463, 45),  # after DSSD
    (352, 42),  # after DSDS
    (463, 38),  # after DSDD
    (323, 40),  # after DDSS
    (93, 38),  # after DDSD
    (-65, 44),  # after DDDS
    (101, 41),  # after DDDD
    (57, 21),  # the machine has been playing this side
    (365, 63),  # by their habit of leaving a loss and keeping a win, would switch
    (-922, 197),  # by the machine's habit of switching, will lose by switching
    (243, 55),  # has switched after this outcome
    (14, 36),  # would have won by switching after this outcome
    (192, 67),  # has switched after these two moves
    (-142, 28),  # would have won by switching after these two moves
    (365, 63),  # has switched in this situation of Shannon's
    (423, 68),  # would have won by switching in this situation of Shannon's
)
