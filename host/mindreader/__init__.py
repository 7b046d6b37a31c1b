"""Shannon's mind-reading machine from Python: score a machine of your own, and audit or study a box's logs.

The names in `__init__.pyi` are public, and docs/api.md describes them. The host's are imported when first used.
"""

import lazy_loader

from mindreader_core import VERSION as __version__  # noqa: N811
from mindreader_core.machines import create
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.machines.rps import RpsGuess

__getattr__, _, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__ += ["Guess", "Machine", "RpsGuess", "__version__", "create"]


def __dir__() -> list[str]:
    return __all__
