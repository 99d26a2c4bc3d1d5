"""What a system needs to leave holes in a file, and how it tells whether it did."""

import os
import sys
from typing import IO

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _FSCTL_SET_SPARSE = 0x900C4
    _STANDARD_INFO = 1  # Three words, of which the first is the size on disk.
    _kernel = ctypes.WinDLL("kernel32")

    def allow(file: IO[bytes]) -> None:
        """NTFS fills the gaps of a file that is not marked as sparse. FAT refuses the mark."""
        handle, returned = wintypes.HANDLE(msvcrt.get_osfhandle(file.fileno())), wintypes.DWORD()
        _kernel.DeviceIoControl(
            handle, _FSCTL_SET_SPARSE, None, 0, None, 0, ctypes.byref(returned), None
        )

    def bytes_on_disk(file: IO[bytes]) -> int:
        handle, info = wintypes.HANDLE(msvcrt.get_osfhandle(file.fileno())), (ctypes.c_int64 * 3)()
        if _kernel.GetFileInformationByHandleEx(handle, _STANDARD_INFO, info, ctypes.sizeof(info)):
            return info[0]
        return os.fstat(file.fileno()).st_size

else:

    def allow(file: IO[bytes]) -> None:
        """Any file can have them."""

    def bytes_on_disk(file: IO[bytes]) -> int:
        return os.fstat(file.fileno()).st_blocks * 512
