"""licences.py SITE_PACKAGES CONDA_PYTHON CONDA_NOTICES: prints the licences of what is bundled."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

PREFACE = """\
Fuzzy Workbench comes with the parts listed below, each under its own licence.

Qt, PySide6 and Shiboken are copyright The Qt Company Ltd. and other contributors, and are used
unchanged under the GNU LGPL version 3. You may replace them: they are the separate libraries in
site-packages/PySide6 and site-packages/shiboken6. Their source is at
https://download.qt.io/official_releases/

orjson is partly under the Mozilla Public License 2.0. Its source is at https://github.com/ijl/orjson
The icons are Material Design Icons by Pictogrammers, under the Apache License 2.0.
"""
# The wheels hold only Qt's commercial terms, which do not apply.
LICENCE_FILE = re.compile(r"(?!.*(Qt-Commercial|\.py$)).*(licen[cs]e|copying|notice)", re.I)
Parts = Iterator[tuple[str, str]]


def texts(files: Iterable[Path]) -> str:
    return "\n\n".join(file.read_text("utf-8", "replace") for file in sorted(files))


def of_wheels(folder: Path) -> Parts:
    for wheel in distributions(path=[str(folder)]):
        files = [folder / file for file in wheel.files]
        text = texts(file for file in files if LICENCE_FILE.match(str(file.relative_to(folder))))
        for listing in (file for file in files if file.name.endswith(".cyclonedx.json")):
            for crate in json.loads(listing.read_bytes())["components"]:
                terms = crate["licenses"][0]["expression"]
                text += f"\nBuilt in: {crate['name']} ({terms}) {crate.get('author', '')}"
        if text:
            yield f"{wheel.name} {wheel.version}", text


def of_conda(prefix: Path) -> Parts:
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        if package["name"] not in ("pip", "ucrt", "qt6-main"):
            files = [file for file in folder.iterdir() if file.suffix not in (".DOCX", ".RTF")]
            yield package["name"], texts(files)


def within_qt(prefix: Path) -> str:
    """Qt's wheels lack its notices of others' code, which conda's build of it lists."""
    modules = ("qtbase", "qtsvg")
    listing = texts(file for name in modules for file in prefix.glob(f"**/sbom/{name}-*.spdx"))
    notice = r"PackageName: \w+_Attribution_(\S+).*?Concluded: (.*?)\n.*?CopyrightText: (.*?)\nPrim"
    lines = ["{} ({})\n{}".format(*each) for each in re.findall(notice, listing, re.S)]
    lines += re.findall(r"ExtractedText: (.*?)</text>", listing, re.S)
    return re.sub("</?text>", "", "\n\n".join(lines))


packages, python, notices = map(Path, sys.argv[1:])
parts = dict([*of_wheels(packages), *of_conda(python), *of_conda(notices)])
parts["Qt: the code of others within it"] = within_qt(notices)
for name in ("LGPL-3", "GPL-3", "Apache-2.0", "CC0-1.0"):
    parts[f"The text of {name}"] = texts([Path("/usr/share/common-licenses", name)])
titles = sorted(parts, key=str.lower)
print(PREFACE, *titles, sep="\n")
for title in titles:
    print(f"\n\n{'=' * 80}\n{title}\n{'=' * 80}\n\n{parts[title]}")
