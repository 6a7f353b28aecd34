import compileall
from pathlib import Path

import complexity_probe

pytest_plugins = ["pytester"]


def pytest_sessionstart():
    # As an install does. Under PYTHONDONTWRITEBYTECODE every worker would compile the package.
    compileall.compile_dir(Path(complexity_probe.__file__).parent, quiet=2)
