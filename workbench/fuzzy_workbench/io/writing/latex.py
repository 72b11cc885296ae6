"""Text, tables, formulas and figures as LaTeX, to paste into a paper or to compile alone."""

import re
import unicodedata
from collections.abc import Sequence

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.io.writing.formatted_table import FormattedTable, column_widths, padded
from fuzzy_workbench.io.writing.formula_layout import NOTHING, Box, formula_lines

PACKAGES = r"\usepackage{amsmath,booktabs,graphicx}"
_NO_WIDER_THAN_THE_TEXT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
MOST_COLUMNS = 60
FONT_ADVICE = "Some names have letters that need XeLaTeX or LuaLaTeX, and a font that has them."

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho "
    "varsigma sigma tau upsilon varphi chi psi omega"
)
_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_SIGNS = "leq geq neq approx pm times cdot infty surd subseteq in to langle rangle mu"
_MATH = {
    letter: "o" if name == "-" else f"\\{name}"
    for letters, names in (
        ("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK),
        ("ΓΔΘΛΞΠΣΥΦΨΩ", _CAPITALS),
        ("≤≥≠≈±×·∞√⊆∈→⟨⟩µ", _SIGNS),
    )
    for letter, name in zip(letters, names.split(), strict=True)
}
_MATH |= {sign: sign for sign in "<>|"} | {"−": "-", "′": "'", "°": r"^\circ"}
_MATH |= {sign: f"^{digit}" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
_MATH |= {sign: f"_{digit}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
_LATEX = str.maketrans(
    {sign: f"${macro}$" for sign, macro in _MATH.items()}
    | {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {'"': r"\texttt{\char34}", "`": "{`}", "…": r"\dots{}"}
    | {"–": "{--}", "—": "{---}", "“": "{``}", "”": "{''}", "‘": "{`}", "’": "'"}
    | {"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅛": "1/8"}
)
_BEYOND_PDFLATEX = re.compile("[^\0-\u017e€]|[«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų]")
_VALUE = re.compile(r"[(\[<]?(?:(?:-?[\d.]+(?:e[-+]\d+)?|-?inf)(?:, )?)++[)\]>]?", re.ASCII)
_TERM, _RELATION = r"(?:\d+(?:\.\d+)?|\$\\(?:alpha|beta|lambda)\$)", r"\$(?:[<>]|\\[lg]eq)\$"
_INEQUALITY = re.compile(rf"(?<!\S){_TERM}(?: {_RELATION} {_TERM})+")
_LETTERS_ACROSS_A_PAGE, _LONG_TEXT = 78, 24


def latex_text(text: str) -> str:
    line = unicodedata.normalize("NFC", one_line(text, len(text)))
    # Two hyphens would join into a dash.
    line = r"-{}".join(piece.translate(_LATEX) for piece in re.split("-(?=-)", line))
    line = _INEQUALITY.sub(lambda found: "$" + found[0].replace("$", "") + "$", line)
    # After \\ or a rule, these would be taken for its arguments.
    return "{}" + line if line.startswith(("[", "*")) else line


def needs_other_fonts(latex: str) -> bool:
    return _BEYOND_PDFLATEX.search(latex) is not None


def latex_tabular(table: FormattedTable) -> str:
    rows = [[latex_text(name) for name in table.header]]
    cells = [list(map(_latex_cell, row, table.numeric)) for row in table.rows]
    for down, across in table.bold:
        cells[down][across] = rf"\textbf{{\boldmath {cells[down][across]}}}"
    for column, share in _wrapped_columns(table).items():
        for row in cells:
            row[column] = (
                rf"\parbox[t]{{{share:.2f}\textwidth}}{{\raggedright {row[column]}\strut}}"
            )
    rows += cells
    header, *body = (" & ".join(row) + r" \\" for row in padded(rows, table.numeric))
    columns = "".join("r" if numeric else "l" for numeric in table.numeric)
    body.insert(table.lead, r"\midrule")
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, *body]
    text = "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])
    return f"% {FONT_ADVICE}\n{text}" if needs_other_fonts(text) else text


def _wrapped_columns(table: FormattedTable) -> dict[int, float]:
    """Where a table is wider than a page, the share of it that each long text column gets."""
    widths = [max(map(len, column)) + 3 for column in zip(table.header, *table.rows, strict=True)]
    long = [at for at, width in enumerate(widths) if width > _LONG_TEXT and not table.numeric[at]]
    if sum(widths) <= _LETTERS_ACROSS_A_PAGE:
        return {}
    fitted = column_widths(table, _LETTERS_ACROSS_A_PAGE)
    return {at: max(0.17, (fitted[at] - 3) / _LETTERS_ACROSS_A_PAGE) for at in long}


def _latex_cell(text: str, numeric: bool) -> str:
    if not (numeric and _VALUE.fullmatch(text)) or text.replace(".", "").isdigit():
        return latex_text(text)
    text = re.sub(r"e([-+]\d+)", lambda power: rf" \times 10^{{{int(power[1])}}}", text)
    text = text.replace("inf", r"\infty").replace("<", r"\langle ").replace(">", r" \rangle")
    return f"${text}$"


def latex_formula(measure: FormulaMeasure, label: str = "") -> str:
    lines = [rf"&{_math(line)}" for line in formula_lines(measure)]
    body = [r"$\displaystyle\begin{aligned}", " \\\\\n".join(lines), r"\end{aligned}$}"]
    return _environment("equation", _NO_WIDER_THAN_THE_TEXT, *body, *_labels(label))


def latex_figure(file: str, caption: str, label: str) -> str:
    """`file` must have a name that LaTeX can take as it is."""
    picture = rf"\includegraphics[width=\linewidth]{{{file}}}"
    return _environment(
        "figure", r"\centering", picture, _caption(caption), *_labels(label), place="[htbp]"
    )


def latex_references(sources: Sequence[str]) -> str:
    """They are cited as ref1, ref2, …"""
    items = [rf"\bibitem{{ref{n}}} {latex_text(each)}." for n, each in enumerate(sources, 1)]
    return _environment("thebibliography", *items, place="{99}")


def latex_document(parts: Sequence[str]) -> str:
    opening = [r"\documentclass{article}", r"\usepackage[margin=22mm]{geometry}", PACKAGES]
    return "\n".join([*opening, _environment("document", "", *parts)])


def with_packages_named(latex: str) -> str:
    return f"% Needs {PACKAGES}\n{latex}"


def _environment(name: str, *lines: str, place: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{place}", *lines, rf"\end{{{name}}}", ""])


def _labels(label: str) -> list[str]:
    return [rf"\label{{{label}}}"] if label else []


def _caption(text: str) -> str:
    return rf"\caption{{{latex_text(text)}}}"


def latex_table(table: FormattedTable, label: str = "") -> str:
    if (count := len(table.header)) > MOST_COLUMNS:
        raise InputError(f"A table for LaTeX has at most {MOST_COLUMNS} columns, not {count}.")
    caption = _caption(f"{table.title}. {table.note}".strip())
    body = r"\smallskip", _NO_WIDER_THAN_THE_TEXT, latex_tabular(table).rstrip() + "}"
    return _environment("table", r"\centering", caption, *_labels(label), *body, place="[htbp]")


def _math(box: Box) -> str:
    parts, text = [_math(part) for part in box.parts], box.text
    match box.form:
        case "row":
            return "".join(parts)
        case "fraction":
            return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
        case "root":
            return rf"\sqrt{{{parts[0]}}}"
        case "fenced":
            return rf"\mathopen{{}}\left{text[0]}{parts[0]}\right{text[1]}\mathclose{{}}"
        case "cases":
            cases = (
                rf"\displaystyle {a} & {b}" for a, b in zip(parts[::2], parts[1::2], strict=True)
            )
            return r"\begin{cases}" + r" \\ ".join(cases) + r"\end{cases}"
        case "scripts" | "limits":
            base = parts[0] if box.form == "scripts" else r"\sum" if text == "∑" else rf"\{text}"
            if box.form == "scripts" and box.parts[0].form not in ("italic", "upright"):
                base = f"{{{base}}}"
            marked = zip("_^", parts[-2:], box.parts[-2:], strict=True)
            return base + "".join(f"{sign}{{{x}}}" for sign, x, own in marked if own != NOTHING)
        case "word":
            return rf"\text{{{text}}}"
        case "upright" if text.isalpha():
            return rf"\operatorname{{{text}}}"
    letters = r"\," if text == " " else "".join(map(_character, text))
    if box.form == "sign":
        return f" {letters.strip()} "
    return rf"\mathit{{{letters}}}" if box.form == "italic" and len(text) > 1 else letters


def _character(character: str) -> str:
    if character.isascii():
        return character
    text = latex_text(character)
    if not text.startswith("$"):
        return rf"\textit{{{text}}}"
    return f"{text[1:-1]} " if text[-2].isalpha() else text[1:-1]
