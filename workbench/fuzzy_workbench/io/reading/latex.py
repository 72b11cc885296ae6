"""Rows of a LaTeX table as plain cells."""

import re

_RULES = re.compile(
    r"(?<!\\)%.*|\\(?:begin|end|caption|label|cline|cmidrule)\b.*"
    r"|\\(?:hline|toprule|midrule|bottomrule|centering)\b"
)
_SIGNS = {"langle": "<", "rangle": ">", "pm": "±", "mu": "μ", "nu": "ν", "pi": "π"}


def is_latex(lines: list[str]) -> bool:
    """Whether most rows with an & end in \\\\, or else every line has an & between spaces."""
    rows = [line for line in lines if "&" in line]
    if any("\\\\" in line for line in lines):
        return 0 < len(rows) <= 2 * sum("\\\\" in row for row in rows)
    return bool(rows) and all(" & " in line for line in lines)


def latex_row(line: str) -> list[str]:
    line = _RULES.sub("", line).split("\\\\")[0]
    line = re.sub(r"\\multirow\{[^}]*\}\{[^}]*\}", "", line)
    row = []
    for cell in re.split(r"(?<!\\)&", line):
        span = re.search(r"\\multicolumn\{(\d{1,3})\}\{[^}]*\}", cell)
        cell = cell.replace(span[0], "") if span else cell
        row += [plain_latex(cell), *[""] * (int(span[1]) - 1 if span else 0)]
    return row


def plain_latex(text: str) -> str:
    text = re.sub(r"\\([a-zA-Z]+)", lambda m: _SIGNS.get(m[1], ""), text)
    text = re.sub(r"\\[,;! ]|~", " ", text).replace("--", "–")
    return re.sub(r"\\([&%_#$])|[${}_]", lambda m: m[1] or "", text).strip()
