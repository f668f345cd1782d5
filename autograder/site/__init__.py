"""The browser edition: a static JupyterLite site made from the masters."""
