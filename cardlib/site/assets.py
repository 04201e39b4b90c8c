"""The scripts, styles and pictures that a page asks for, on either kind of site."""

import json
from pathlib import Path

from cardlib.ui.assets import STATIC as WIDGETS
from cardlib.ui.assets import runtime, store_script

STATIC = Path(__file__).parent / "static"
SHARED_WITH_WIDGETS = ("1-theme.css", "runtime/remote.js")


def page_assets(own: Path) -> dict[str, bytes]:
    """`own` is the folder of those that only one kind of site has."""
    files = {file.name: file for folder in (STATIC, own) for file in folder.iterdir()}
    files |= {name: WIDGETS / name for name in SHARED_WITH_WIDGETS}
    widgets = runtime()
    joined = {
        # With these two a page shows its widgets' pictures, and whose work it is, before it wakes.
        "widgets.css": widgets["style"],
        "store.js": store_script(),
        # For a page with no kernel to send it: a built one, or a room's.
        "widgets.js": f"{widgets['script']}\nexport const ART = {json.dumps(widgets['art'])};\n",
    }
    found = {name: file.read_bytes() for name, file in sorted(files.items())}
    return found | {name: text.encode() for name, text in joined.items()}
