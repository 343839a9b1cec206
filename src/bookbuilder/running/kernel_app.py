"""The program of a lab's kernel: IPython's own, without anyone's settings or start-up files."""

from typing import Any

from ipykernel.kernelapp import IPKernelApp


class PlainKernel(IPKernelApp):
    def load_config_file(self, *_: Any, **__: Any) -> None:
        pass

    def init_code(self) -> None:
        pass

    def init_path(self) -> None:
        pass  # a lab imports from the same folders as a chapter


if __name__ == "__main__":
    PlainKernel.launch_instance()
