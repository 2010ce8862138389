"""Code that runs inside Pyodide, never on the machine that builds."""
