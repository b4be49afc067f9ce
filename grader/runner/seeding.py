"""Seeds the global random generators, so that a suite gives every student the same inputs."""

import random

from grader.sandbox.protocol.api import seed_library_generators

SEED = "levelcheck"


def seed_generators(seed: str) -> None:
    random.seed(seed)
    seed_library_generators(random.Random(seed).getrandbits(32))
