"""Windows' job objects. A job holds a process and its descendants, which end when it is closed."""

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE = 0x2000
_NO_CRASH_DIALOG = 0x400  # JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
_TO_ASSIGN_AND_RESUME = 0x1 | 0x100 | 0x800  # PROCESS_TERMINATE, _SET_QUOTA and _SUSPEND_RESUME

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("user_times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def resume_in_job(pid: int) -> wintypes.HANDLE:
    """A new job for a suspended process. Windows closes it when this process ends, in any way."""
    job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
    limits = _ExtendedLimits(_BasicLimits(flags=_KILL_ON_CLOSE | _NO_CRASH_DIALOG))
    size = ctypes.sizeof(limits)
    _checked(_kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size))
    process = wintypes.HANDLE(_checked(_kernel.OpenProcess(_TO_ASSIGN_AND_RESUME, False, pid)))
    try:
        _checked(_kernel.AssignProcessToJobObject(job, process))
        # ResumeThread would need the handle of its thread, which Popen has closed.
        ctypes.oledll.ntdll.NtResumeProcess(process)
    finally:
        _kernel.CloseHandle(process)
    return job


def end(job: wintypes.HANDLE) -> None:
    _kernel.TerminateJobObject(job, 1)
    _kernel.CloseHandle(job)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
