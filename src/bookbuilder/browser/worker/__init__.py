"""The Python that runs in the reader's browser, around the same `Session` as the build's."""
