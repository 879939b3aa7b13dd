import os
import shlex
from contextlib import ExitStack, closing

import pytest

from support import MAIN

os.environ.setdefault("GRIDCADE", shlex.join(["node", str(MAIN)]))


@pytest.fixture
def opened():
    """Closes what it is given when the test ends."""
    with ExitStack() as stack:
        yield lambda env: stack.enter_context(closing(env))
