"""The window: the document, its editors and the pages."""

import sys

if sys.platform == "win32":
    import ctypes
    from contextlib import suppress

    # Qt needs Windows' own ICU. Anaconda's has the same file name and other functions, and would
    # be found first. A library that is already loaded is not searched for.
    _SEARCH_SYSTEM32 = 0x800
    with suppress(OSError):
        ctypes.WinDLL("icuuc.dll", winmode=_SEARCH_SYSTEM32)
