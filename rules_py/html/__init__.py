"""The one renderer: forms, results and rule values as HTML, at build time and in the browser."""
