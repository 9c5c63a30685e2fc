"""How each of the server's processes starts."""

import multiprocessing
import os
import threading
from typing import Any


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


def web_application() -> Any:
    from django.core.wsgi import get_wsgi_application
    from django.urls import reverse

    set_up_child()
    reverse("admin:index")  # imports every view now, so that the first participant doesn't wait for it
    return get_wsgi_application()
