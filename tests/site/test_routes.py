"""The files that put the site on a platform. Their own commands are run, where no platform is."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import free_port, is_alive, running

ROOT, BIN = Path(__file__).parents[2], Path(sys.executable).parent
WORKFLOW = ROOT / ".github/workflows/pages.yml"


def with_our_commands(**variables):
    return {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", **variables}


def test_the_dockerfiles_command_takes_a_platforms_port_more_flags_and_its_stop_signal():
    entry = re.search(r"^ENTRYPOINT (.*)", (ROOT / "Dockerfile").read_text("utf-8"), re.M)[1]
    assert "--ip 0.0.0.0" in entry
    command, port = json.loads(entry.replace("0.0.0.0", "127.0.0.1")), free_port()
    platform = with_our_commands(PORT=str(port))
    with running("--max-visitors", "7", command=command, env=platform) as server:
        assert (server.port, server.health()["max_visitors"]) == (port, 7)
        children = server.children()
    assert server.process.returncode == 0
    assert not any(map(is_alive, children))


@pytest.mark.full
def test_the_pages_workflow_fits_githubs_schema():
    check = [BIN / "check-jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW]
    checked = subprocess.run(check, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
