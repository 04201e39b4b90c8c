"""A real JupyterHub on loopback, where any name logs in with the password PASSWORD."""

import json
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.servers import free_port, is_alive, running, wait_for

PASSWORD = "play-money"
PROXY = "configurable-http-proxy"


@contextmanager
def jupyterhub(folder):
    if not shutil.which(PROXY):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs `npm install -g {PROXY}`")
    url, programs = f"http://127.0.0.1:{free_port()}/", Path(sys.executable).parent
    settings = {
        "JupyterHub": {
            "bind_url": url,
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{free_port()}"},
        "DummyAuthenticator": {"password": PASSWORD, "allow_all": True},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/home"},
        "Spawner": {
            "default_url": "/cardlib/",  # the one line that docs/hosting.md asks for
            "cmd": [str(programs / "jupyterhub-singleuser")],
            "args": ["--allow-root"],
            "env_keep": ["PATH", "PYTHONPATH"],
            "http_timeout": 120,
        },
    }
    (folder / "hub.json").write_text(json.dumps(settings), "utf-8")
    with running("-f", "hub.json", command=[programs / "jupyterhub"], cwd=folder) as hub:
        wait_for(lambda: "JupyterHub is now running" in hub.log, 120)
        hub.url = url
        yield hub
        started = hub.children()
    wait_for(lambda: not any(map(is_alive, started)))
