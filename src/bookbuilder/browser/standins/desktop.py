"""In place of `matplotlib._c_internal_utils`: there is no desktop to open a window on."""


def display_is_valid() -> bool:
    return False
