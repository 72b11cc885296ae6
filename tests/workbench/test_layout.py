"""What the import rules cannot say."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = [path for top in ("algorithms", "workbench") for path in (ROOT / top).rglob("*.py")]


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_two_files_or_classes_share_a_name():
    assert not repeated(path.name for path in SOURCES if path.stem != "__init__")
    bodies = (ast.parse(path.read_text(encoding="utf-8")).body for path in SOURCES)
    assert not repeated(
        node.name for body in bodies for node in body if isinstance(node, ast.ClassDef)
    )


def test_a_figure_and_a_report_from_the_command_line_load_no_part_of_the_window(tmp_path):
    cars = ROOT / "resources" / "fuzzy_resources" / "examples" / "cars.csv"
    words = ["run", "alpha-beta", str(cars), "--figure=map=m.svg", "--report=r.pdf"]
    script = (
        f"import sys; sys.path[:0] = {sys.path!r}; from fuzzy_workbench.cli import main\n"
        f"assert main({words!r}) == 0 and 'fuzzy_workbench.ui' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)
