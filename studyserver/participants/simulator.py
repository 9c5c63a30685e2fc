"""What runs in the processes that look ahead."""

import gzip

from pydantic_core import to_json

from domains import get_domain
from domains.lookahead import look_ahead


def frames(domain: str, scenario: int, actions: list[int], depth: int, trail: bool) -> bytes:
    return gzip.compress(to_json(look_ahead(get_domain(domain), scenario, actions, depth, trail)), compresslevel=3)
