"""Seeds and shuffles from SHA-256, which no Python or NumPy upgrade can change in the middle of a study."""

import hashlib


def derive_seed(*parts: object) -> int:
    """A 63-bit number fixed by the parts."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:8]) >> 1


def shuffled(count: int, *parts: object) -> tuple[int, ...]:
    """A permutation of `range(count)` fixed by the parts."""
    return tuple(sorted(range(count), key=lambda index: derive_seed(*parts, index)))
