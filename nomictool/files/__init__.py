"""Reading and writing files: text as people save it, and YAML."""
