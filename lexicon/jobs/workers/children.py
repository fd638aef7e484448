"""Processes that run steps for the embedded runner. Much of mining holds the GIL, so threads share one core."""

import logging
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress

from lexicon.startup import set_up

_READY, _RAN, _NOT_DUE = b"+", b"1", b"0"


class Child:
    """It gets step ids, a line each, and answers with a byte. It ends when its input does, and so with its parent."""

    def __init__(self) -> None:
        # In a session of its own, so that Ctrl-C reaches the parent alone, which cancels the job.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )
        self.last_used = time.monotonic()

    def wait_until_ready(self) -> bool:
        return self._answer() == _READY

    def run(self, step_id: int) -> bool:
        """As `run_step`. If the process dies, the step is due again."""
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.write(b"%d\n" % step_id)
        ran = self._answer() != _NOT_DUE
        self.last_used = time.monotonic()
        return ran

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        with self._process:
            pass

    def _answer(self) -> bytes:
        assert self._process.stdout
        if not (answer := self._process.stdout.read(1)):
            self._process.wait()
        return answer


def _serve() -> None:
    answers, step_ids = os.dup(1), queue.SimpleQueue[int]()
    os.dup2(2, 1)

    def listen() -> None:
        for line in sys.stdin:
            step_ids.put(int(line))
        os._exit(0)  # As in a crash, what was not committed is done again.

    threading.Thread(target=listen, daemon=True).start()
    set_up()
    from django.db import close_old_connections

    from lexicon.jobs.running import run_step

    answer = _READY
    while True:
        os.write(answers, answer)
        step_id, answer = step_ids.get(), _RAN
        try:
            close_old_connections()
            if not run_step(step_id):
                answer = _NOT_DUE
        except Exception:
            logging.getLogger(__spec__.name).exception("A step failed.")
            time.sleep(0.5)


if __name__ == "__main__":
    _serve()
