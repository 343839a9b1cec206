"""A page's script, and the `Session` that runs it: in the build, and in the reader's browser."""
