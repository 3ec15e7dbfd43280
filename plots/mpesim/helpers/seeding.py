"""Seeds the random numbers that a plugin may draw."""

import random
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


class Seeder(MetaPathFinder):
    """Of `random` and `numpy.random`. The second is slow to import, so that waits for a plugin."""

    def __init__(self) -> None:
        self.seed(0)
        sys.meta_path.insert(0, self)

    def seed(self, seed: int) -> None:
        random.seed(seed)
        # numpy takes 32 bits at a time.
        self._numpy_seed = seed if seed < 2**32 else divmod(seed, 2**32)
        if "numpy.random" in sys.modules:
            import_module("numpy.random").seed(self._numpy_seed)

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            module.seed(self._numpy_seed)

        spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec
