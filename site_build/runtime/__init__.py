"""The Python that a site carries to the browser: Pyodide, the rules as bytecode, and the data."""
