"""The script, styles and card art that all the widgets on a page share."""

from functools import cache
from pathlib import Path

from cardlib import art

STATIC = Path(__file__).parent / "static"


@cache
def runtime() -> dict[str, str]:
    def joined(pattern: str) -> str:
        return "\n".join(file.read_text("utf-8") for file in sorted(STATIC.glob(pattern)))

    return {"script": joined("runtime/*.js"), "style": joined("*.css"), "art": art.definitions()}
