"""The amortised cost of one operation on a data structure.

probe examples/arrays.py:DoublingArray.append --amortised --expect 1
probe examples/arrays.py:SteppingArray.append --amortised
"""


class DoublingArray:
    def __init__(self) -> None:
        self.slots: list[int | None] = [None]
        self.used = 0

    def append(self, value: int) -> None:
        if self.used == len(self.slots):
            self.slots = self.slots + [None] * len(self.slots)
        self.slots[self.used] = value
        self.used += 1


class SteppingArray(DoublingArray):
    def append(self, value: int) -> None:
        if self.used == len(self.slots):
            self.slots = self.slots + [None] * 100
        self.slots[self.used] = value
        self.used += 1
