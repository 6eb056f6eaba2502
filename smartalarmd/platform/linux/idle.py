"""Prints the milliseconds since the X server's last input. It is a child, since Xlib may hang or exit."""

import ctypes


class _Info(ctypes.Structure):
    """This is `XScreenSaverInfo`, from scrnsaver.h."""

    _fields_ = (
        ("window", ctypes.c_ulong),
        ("state_and_kind", ctypes.c_int * 2),
        ("until_or_since", ctypes.c_ulong),
        ("idle", ctypes.c_ulong),
        ("event_mask", ctypes.c_ulong),
    )


xlib, saver, info = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXss.so.1"), _Info()
xlib.XOpenDisplay.restype, xlib.XDefaultRootWindow.restype = ctypes.c_void_p, ctypes.c_ulong
if display := ctypes.c_void_p(xlib.XOpenDisplay(None)):
    root = ctypes.c_ulong(xlib.XDefaultRootWindow(display))
    if saver.XScreenSaverQueryInfo(display, root, ctypes.byref(info)):
        print(info.idle)
