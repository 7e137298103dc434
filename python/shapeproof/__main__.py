"""The `shapeproof` command: this process becomes the native program."""

import os
import signal
import sys
from pathlib import Path

from shapeproof import _native


def main() -> None:
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(Path(_native.__file__).with_name("shapeproof"), ["shapeproof", *sys.argv[1:]])


if __name__ == "__main__":
    main()
