"""The templates in templates/, set up so that a user's text stays text."""

import re

import jinja2


def _quote(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _fence(text: str, language: str = "") -> str:
    ticks = _quote(text, 3)
    return f"{ticks}{language}\n{text.strip()}\n{ticks}"


def _code(text: str) -> str:
    ticks = _quote(text, 1)
    return f"{ticks} {' '.join(text.split())} {ticks}"


def _prose(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]&#|~@]", r"\\\g<0>", " ".join(text.split()))


def template(name: str) -> jinja2.Template:
    """HTML and XML are escaped. Markdown has the filters `fence`, `code` and `prose`."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("loopfuzz.output"), autoescape=jinja2.select_autoescape(),
        trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined)
    templates.filters.update(fence=_fence, code=_code, prose=_prose)
    return templates.get_template(name)
