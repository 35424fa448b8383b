"""Work for the app's child process."""

import logging
import time


def play_until_stopped():
    try:
        logging.getLogger("sim.progress").debug("", extra={"games": 3, "wanted": 10})
        while True:
            time.sleep(0.01)
    except KeyboardInterrupt:
        return "so far"
