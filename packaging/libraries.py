"""Takes out of the bundled libraries what Smart Alarm never loads."""

import re
import shutil
import subprocess

_UNUSED = (
    *(
        "*/tests",
        "*/test",
        "**/*.pyi",
        "**/*.pyx",
        "**/*.pxd",
        "**/*.h",
        "**/__pycache__",
        "*.dist-info/RECORD",
    ),
    *(
        "pygame/docs",
        "pygame/examples",
        "pygame/include",
        "pygame/__pyinstaller",
        "av/include",
        "dbus_fast/**/*.c",
    ),
)
# The rest of Qt is kept only if one of these links to it.
_QT = (
    *("PySide6/__init__.py", "PySide6/_*.py", "PySide6/support/**/*", "PySide6/Qt/translations/qtbase_*.qm"),
    *(f"PySide6/Qt{module}.*.so" for module in ("Core", "Gui", "Widgets")),
    *(
        f"PySide6/Qt/plugins/{plugin}.so"
        for plugin in (
            *("platforms/libqxcb", "platforms/libqwayland*", "platforms/libqoffscreen"),
            *(
                "platformthemes/libqxdgdesktopportal",
                "platforminputcontexts/libcompose*",
                "platforminputcontexts/libibus*",
            ),
            *("iconengines/libqsvgicon", "imageformats/libqsvg"),
            *("wayland-shell-integration/libxdg-shell", "wayland-decoration-client/libbradient"),
        )
    ),
)
# These only encode video, and the first two are under the GPL. FFmpeg links to them, so each leaves a blank.
_ENCODERS = ("libx264", "libx265", "libSvtAv1Enc")


def trim(packages):
    for pattern in _UNUSED:
        for path in list(packages.glob(pattern)):
            remove(path)
    _trim_qt(packages)
    for name in _ENCODERS:
        [library] = packages.glob(f"av.libs/{name}*")
        _replace_with_blank(library, packages / "av.libs")
    for path in packages.rglob("*"):
        if path.is_file():
            path.chmod(0o644)
    subprocess.run(["strip", "--strip-unneeded", *packages.glob("av/**/*.so")], check=True)


def remove(path):
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def shared_objects(folder):
    return [
        path for path in folder.rglob("*.so*") if path.is_file() and re.search(r"\.so(\.[\d.]+)?$", path.name)
    ]


def _trim_qt(packages):
    by_name = {path.name: path for path in shared_objects(packages / "PySide6")}
    pending, kept = [path for pattern in _QT for path in packages.glob(pattern)], set()
    while pending:
        kept.add(path := pending.pop())
        if path.name in by_name:
            needed = re.findall(r"NEEDED +(\S+)", _output("objdump", "-p", path))
            pending += {by_name[name] for name in needed if name in by_name} - kept
    for path in sorted((packages / "PySide6").rglob("*"), reverse=True):
        if not (any(path.iterdir()) if path.is_dir() else path in kept):
            remove(path)


def _replace_with_blank(library, folder):
    """It has the functions that the others name, and each returns nothing, as if no encoder were there."""
    defined = set(_symbols(library, "--defined-only"))
    wanted = {name for other in folder.iterdir() for name in _symbols(other, "--undefined-only")} & defined
    source = "".join(f"void *{name}(void) {{ return 0; }}\n" for name in sorted(wanted))
    command = ["gcc", "-shared", "-fPIC", "-s", f"-Wl,-soname,{library.name}", "-xc", "-", "-o", library]
    subprocess.run(command, input=source, text=True, check=True)


def _symbols(library, kind):
    return _output("nm", "--dynamic", "--format=just-symbols", kind, library).split()


def _output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout
