"""onnxruntime, which not every machine can install or load."""

import os
import sys
from importlib import import_module
from types import ModuleType

from readladder.core.errors import Remedy, Unavailable


def runtime() -> ModuleType:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        return import_module("onnxruntime")
    except ModuleNotFoundError:
        raise Unavailable("onnxruntime is not installed", Remedy.INSTALL_RUNTIME) from None
    except Exception as error:  # A library that it needs is missing, or is of another version.
        remedy = Remedy.INSTALL_VISUAL_C if sys.platform == "win32" else Remedy.INSTALL_RUNTIME
        cause = f"onnxruntime can't be loaded ({str(error).strip(' .')})"
        raise Unavailable(cause, remedy) from None
