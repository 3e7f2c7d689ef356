// node compile.mjs FOLDER MODULE... imports these under Pyodide, and swaps all they load for bytecode.
// Compiling is most of Python's start, and only Pyodide's own Python makes bytecode that fits it.

import { loadPyodide } from "pyodide";

const [folder, ...modules] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/build", folder);
python.globals.set("modules", python.toPy(modules));
python.runPython(`
import sys
sys.path.append("/build/packages")
for name in modules:
    __import__(name)
loaded = [module.__spec__ for module in sys.modules.values() if getattr(module, "__spec__", None)]

import os, py_compile
for origin in {spec.origin for spec in loaded if (spec.origin or "").endswith(".py")}:
    source = origin.replace("/lib/python%d%d.zip" % sys.version_info[:2], "/build/stdlib")
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    # The libraries' docstrings are left out, which makes the file smaller and its start quicker.
    level = 0 if origin.startswith(("/build/packages/kiosk", "/build/packages/hardware")) else 2
    py_compile.compile(source, source + "c", origin, True, level, unchecked)
    os.remove(source)
`);
