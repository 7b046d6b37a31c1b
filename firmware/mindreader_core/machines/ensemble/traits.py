"""The habits model's account. Its weights mean little one by one, so it counts the plain habits that they stand for."""

from .model import MAX_COUNTED, sign


class Traits:
    def __init__(self) -> None:
        self.counts = [0] * 4  # switches, rights, moves to the neglected side, and win-stay or lose-shift
        self.moves = 0
        self._last_round: tuple[int, int] | None = None
        self._balance = 0  # recent rights less lefts

    def note(self, guess_move: int, move: int) -> None:
        if self._last_round and self.moves < MAX_COUNTED:
            last_guess, last_move = self._last_round
            counts = self.counts
            counts[0] += move != last_move
            counts[1] += move
            counts[2] += move == (self._balance < 0)
            counts[3] += move != last_guess
            self.moves += 1
        self._last_round = guess_move, move
        self._balance = self._balance * 9 // 10 + 1000 * sign(move)
