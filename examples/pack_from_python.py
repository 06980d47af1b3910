"""Packs three sizes through the C interface: pack_from_python.py PATH/TO/libinlay_c.so"""

import ctypes as c
import sys


class Size(c.Structure):
    _fields_ = [("width", c.c_int32), ("height", c.c_int32)]


class Rect(c.Structure):
    _fields_ = [(name, c.c_int32) for name in ("x", "y", "width", "height")]


class Placement(c.Structure):
    _fields_ = [("page", c.c_int32), ("rect", Rect), ("rotated", c.c_bool)]


class Layout(c.Structure):
    _fields_ = [
        ("pages", c.POINTER(Size)),
        ("page_count", c.c_size_t),
        ("placements", c.POINTER(Placement)),
        ("placement_count", c.c_size_t),
        ("message", c.c_char_p),
    ]


def main(library: str) -> None:
    inlay = c.CDLL(library)
    sizes = (Size * 3)(Size(64, 64), Size(128, 32), Size(64, 64))
    layout = c.POINTER(Layout)()
    status = inlay.inlay_pack(sizes, c.c_size_t(3), None, None, c.byref(layout))
    try:
        if status != 0:
            sys.exit(layout[0].message.decode() if layout else "out of memory")
        print(f"{layout[0].pages[0].width}x{layout[0].pages[0].height}")  # 128x96
        for placement in layout[0].placements[: layout[0].placement_count]:
            print(f"page {placement.page} at {placement.rect.x},{placement.rect.y}")
    finally:
        inlay.inlay_layout_destroy(layout)


if __name__ == "__main__":
    main(sys.argv[1])
