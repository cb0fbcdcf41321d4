"""The Windows calls that the standard library lacks."""

import ctypes
import msvcrt
import os
import socket
import sys
from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_winsock = ctypes.WinDLL("ws2_32", use_last_error=True)
_kernel.CreateFileW.argtypes = (LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE)
_kernel.CreateFileW.restype = HANDLE

_PROTOCOL_INFO_BYTES = 628  # WSAPROTOCOL_INFOW.
_LOCK_FAIL_IMMEDIATELY, _LOCK_EXCLUSIVE, _ERROR_LOCK_VIOLATION = 1, 2, 33
_GENERIC_READ, _APPEND_DATA, _SHARE_ALL, _OPEN_ALWAYS = 0x8000_0000, 4, 7, 4


class _Overlapped(ctypes.Structure):
    _fields_ = (("status", LPVOID * 2), ("low", DWORD), ("high", DWORD), ("event", HANDLE))


def duplicate_socket(handle: int) -> socket.socket:
    """An inherited handle cannot always be wrapped as it is, but it can be shared with ourself."""
    info = ctypes.create_string_buffer(_PROTOCOL_INFO_BYTES)
    if _winsock.WSADuplicateSocketW(HANDLE(handle), os.getpid(), info):
        raise _failure()
    return socket.fromshare(info.raw)


def try_lock(descriptor: int, *, alone: bool) -> bool:
    """A lock here also bars reading and writing, so it is on a byte far beyond the file's end."""
    flags = _LOCK_FAIL_IMMEDIATELY | (_LOCK_EXCLUSIVE if alone else 0)
    if _kernel.LockFileEx(_handle(descriptor), flags, 0, 1, 0, ctypes.byref(_Overlapped(high=1))):
        return True
    if ctypes.get_last_error() == _ERROR_LOCK_VIOLATION:
        return False
    raise _failure()


def open_to_append(path: str) -> int:
    handle = _kernel.CreateFileW(
        path, _GENERIC_READ | _APPEND_DATA, _SHARE_ALL, None, _OPEN_ALWAYS, 0, None
    )
    if handle == HANDLE(-1).value:
        raise _failure()
    return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)


def console_mode(descriptor: int) -> int | None:
    """None if it is not a console. `isatty` would say yes to NUL."""
    mode = DWORD()
    return mode.value if _kernel.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)) else None


def set_console_mode(descriptor: int, mode: int) -> None:
    _kernel.SetConsoleMode(_handle(descriptor), mode)


def read_console(descriptor: int, count: int) -> bytes:
    """As UTF-8. Python's own reader would take Ctrl-Z for the end."""
    text, length = ctypes.create_unicode_buffer(count), DWORD()
    if not _kernel.ReadConsoleW(_handle(descriptor), text, count, ctypes.byref(length), None):
        raise _failure()
    return ctypes.wstring_at(text, length.value).encode(errors="replace")


def _handle(descriptor: int) -> HANDLE:
    return HANDLE(msvcrt.get_osfhandle(descriptor))


def _failure() -> OSError:
    return ctypes.WinError(ctypes.get_last_error())
