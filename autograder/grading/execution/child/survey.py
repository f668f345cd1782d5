"""Reports what an interpreter has. Any Python may run this file, so it imports nothing of ours."""

import json
import platform
import site
import sys
from pathlib import Path
from typing import Any

PACKAGE_FOLDERS = ("site-packages", "dist-packages")


def package_folders() -> list[str]:
    """Return where packages are installed, in the order in which `import` looks.

    The rest of `sys.path` is no guide: an editable install puts a whole checkout on it.
    """
    own = site.getsitepackages()
    found = (p for p in sys.path if p in own or Path(p).name in PACKAGE_FOLDERS)
    return [folder for folder in dict.fromkeys(found) if Path(folder).is_dir()]


def survey(folders: list[str]) -> dict[str, Any]:
    from importlib.metadata import distributions

    versions: dict[str, str] = {}
    for each in distributions(path=folders):
        origin = json.loads(each.read_text("direct_url.json") or "{}")
        about = each.metadata
        # Confined code cannot read the source of an editable install.
        if "Name" in about and not origin.get("dir_info", {}).get("editable"):
            versions.setdefault(about["Name"].lower(), about["Version"])
    return {
        "executable": sys.executable,
        "prefix": sys.prefix,
        "version": platform.python_version(),
        "folders": folders,
        "installed": versions,
    }


if __name__ == "__main__":
    print(json.dumps(survey(package_folders())))
