"""`with measured():` limits the measurement to a block."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from .meter import Meter


class measured:
    """Measure only this block of the function. Outside a measurement it does nothing.

    Set-up before the block and assertions after it still run, but do not count.
    """

    meter: ClassVar[Meter | None] = None
    entered: ClassVar[bool] = False
    _own_meter: Meter | None = None

    def __enter__(self) -> None:
        measured.entered = True
        # Taking the meter makes a block inside this one do nothing.
        self._own_meter, measured.meter = measured.meter, None
        if self._own_meter:
            self._own_meter.start(sys._getframe(1))

    def __exit__(self, *exception: object) -> None:
        if self._own_meter:
            self._own_meter.stop()
            measured.meter = self._own_meter
