"""Run as a script: starts a worker without putting our environment on the interpreter's path."""

import importlib.util
import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 9):  # noqa: UP036 - this runs in the user's interpreter
        sys.exit("Measuring needs Python 3.9 or newer, and this is " + sys.version.split()[0])
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != os.path.realpath(here)]
    package = os.path.join(os.path.dirname(here), "__init__.py")
    spec = importlib.util.spec_from_file_location("complexity_probe", package)
    assert spec and spec.loader
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    importlib.import_module("complexity_probe.measure.worker").main()
