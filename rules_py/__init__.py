"""The rules: pure, typed and exact, and the same code on CPython and Pyodide."""
