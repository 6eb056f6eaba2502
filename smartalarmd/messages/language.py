"""Puts the sentences of the windows and the commands into the user's language."""


def current() -> str:
    return "en"


def tr(template: str, /, **values: object) -> str:
    """The template is for `str.format`. It is a literal, so that it can be collected for translators."""
    return template.format(**values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    return (one if count == 1 else many).format(count=count, **values)
