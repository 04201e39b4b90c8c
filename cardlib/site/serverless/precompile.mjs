// Node runs this in a folder that bundle.py has laid out. Only Pyodide can write its own bytecode.
import { loadPyodide } from "./pyodide.mjs";

// Bytecode is smaller with no columns in it. A traceback still gives the line.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", ".");
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.append("/work/carried")
from cardlib.site.serverless.precompile import precompile
precompile("/work")
`);
