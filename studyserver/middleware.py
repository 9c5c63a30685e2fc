"""Pages may load nothing from outside and run no inline code."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)
FRAMED_POLICY = POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
"""For the previews, which the dashboard shows in frames."""

View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_framed = response.get("X-Frame-Options") == "SAMEORIGIN"
        response["Content-Security-Policy"] = FRAMED_POLICY if is_framed else POLICY
        return response

    return middleware
