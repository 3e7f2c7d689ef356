"""What the one file carries besides its page: Pyodide, and the Python that runs on it."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import click

REPO = Path(__file__).parents[2]
# All that CodeMirror depends on is pinned too, since no lock file does that.
CODEMIRROR = {
    "@codemirror/autocomplete": "6.20.4",
    "@codemirror/commands": "6.11.2",
    "@codemirror/lang-python": "6.2.1",
    "@codemirror/language": "6.13.1",
    "@codemirror/state": "6.7.6",
    "@codemirror/streamparser": "6.0.0",
    "@codemirror/view": "6.44.5",
    "@lezer/common": "1.5.7",
    "@lezer/highlight": "1.2.5",
    "@lezer/lr": "1.4.14",
    "@lezer/python": "1.1.21",
    "@marijn/find-cluster-break": "1.0.4",
    "crelt": "1.0.7",
    "style-mod": "4.1.5",
    "w3c-keyname": "2.2.8",
}
NPM = {"pyodide": "314.0.8", "esbuild": "0.28.2", **CODEMIRROR}
# The wheels must suit that version of Pyodide.
TARGET = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
WHEELS = ("msgspec==0.23.0", "jinja2==3.1.6", "polib==1.2.0", "xlsxwriter==3.3.8", "segno==1.6.6")
MARKUPSAFE = "markupsafe==3.0.4"
# The build compiles these modules and all that they import. All but the first two are listed
# because they are imported only inside functions.
ENTRIES = (
    *("kiosk.web.one_file.device", "kiosk.web.one_file.checking"),
    *("kiosk.report.page", "jinja2.ext", "kiosk.report.workbook", "segno"),
)
# Only a teacher needs these. They stay in a zip of their own, which no start has to unpack.
SELDOM_USED = ("xlsxwriter", "segno")
# Every file that is packed must be unpacked at each start, so these folders are left out. The first
# two are in the page itself, and the rest need a Pi, a server or a terminal.
LEFT_OUT = ("page", "pages", "display", "doctor", "mock", "pi", "reader", "simulator")


def fetch(scratch: Path) -> None:
    """Fill `node_modules` and `wheels`."""
    if not (npm := shutil.which("npm")):
        raise click.ClickException("d10-kiosk.html needs npm to build.")
    quietly = (
        "--no-package-lock",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--loglevel=error",
    )
    pinned = [f"{name}@{version}" for name, version in NPM.items()]
    subprocess.run([npm, "install", "--prefix", scratch, *quietly, *pinned], check=True)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    pip += ["--dest", str(scratch / "wheels")]
    subprocess.run([*pip, *TARGET, *WHEELS], check=True)
    # MarkupSafe has no wheel for Pyodide, but its Linux wheel also holds a plain Python version.
    linux = "--platform=manylinux2014_x86_64"
    subprocess.run([*pip, TARGET[0], linux, MARKUPSAFE], check=True)


def gather(scratch: Path) -> dict[str, bytes]:
    """Each part by the name that the worker asks for."""
    pyodide = scratch / "node_modules" / "pyodide"
    packages, stdlib = scratch / "packages", scratch / "stdlib"
    shutil.unpack_archive(pyodide / "python_stdlib.zip", stdlib)
    for wheel in (scratch / "wheels").iterdir():
        shutil.unpack_archive(wheel, packages, "zip")
    for unused in [*packages.glob("markupsafe/_speedups*"), *packages.glob("*-info/**/*")]:
        if unused.is_file():
            unused.unlink()
    for name in ("kiosk", "hardware"):
        unused = shutil.ignore_patterns("__pycache__", *LEFT_OUT)
        shutil.copytree(REPO / name, packages / name, ignore=unused)
    script = shutil.copy(Path(__file__).with_name("compile.mjs"), scratch)
    subprocess.run(["node", script, scratch, *ENTRIES], check=True)
    (seldom := scratch / "seldom").mkdir()
    for name in SELDOM_USED:
        shutil.move(packages / name, seldom)
    (packages / "seldom.zip").write_bytes(_zipped(seldom, zipfile.ZIP_DEFLATED))
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        **{
            name: (pyodide / name).read_bytes()
            for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
        },
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": _zipped(stdlib),
        "packages.zip": _zipped(packages),
    }


def _zipped(folder: Path, compression: int = zipfile.ZIP_STORED) -> bytes:
    """By default it is not compressed. Gzipping all of it later is smaller, and opens sooner."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                name = zipfile.ZipInfo(path.relative_to(folder).as_posix())
                archive.writestr(name, path.read_bytes(), compression)
    return packed.getvalue()
