"""How each of the server's processes starts."""

import multiprocessing
import os
import signal
import threading
from contextlib import nullcontext
from typing import Any

THREADS = 48
"""Most of them only ever wait: for the processes that look ahead, or for a turn in Django."""
WORKING_THREADS = 4
"""Enough that a slow dashboard page or export leaves room for participants. More would fight over the database."""


def keep_drawing_off_screen() -> None:
    """Gymnasium draws with SDL, which would look for a screen and swallow the signal to stop. Children inherit this."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")


def set_up_django() -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "studyserver.settings"
    django.setup()


def set_up_child() -> None:
    """A child must not outlive a killed parent: it would keep the port, or a job, with no one in charge."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
    set_up_django()


def set_up_helper(niceness: int) -> None:
    """For a child that computes, and gives way to the web server."""
    # Ctrl-C reaches the whole process group, and it is for the parent to end this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # There is a process for each core already, and spinning BLAS threads would slow them all.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if os.name == "posix":
        os.nice(niceness)
    set_up_child()


def web_application() -> Any:
    from django.core.wsgi import get_wsgi_application
    from django.urls import reverse

    set_up_child()
    # This also imports every view, so that the first participant doesn't wait for it.
    ahead, django, turns = reverse("ahead"), get_wsgi_application(), threading.Semaphore(WORKING_THREADS)

    def application(environ: dict[str, Any], start_response: Any) -> Any:
        with nullcontext() if environ["PATH_INFO"] == ahead else turns:
            return django(environ, start_response)

    return application
