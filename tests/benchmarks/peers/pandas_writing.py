import pandas as pd
from timing import best


def run(names, header, values):
    """Seconds for each thing that pandas may be given. cells.csv gets cells such as (0.3, 0.5)."""

    def text(number):
        return repr(number).removesuffix(".0")

    def cells(text=repr):
        columns = (zip(*part.tolist(), strict=True) for part in values.transpose(1, 2, 0))
        texts = ([f"({text(mu)}, {text(nu)})" for mu, nu in column] for column in columns)
        return pd.DataFrame(dict(zip(header, texts, strict=True)), names)

    numbers, ready = pd.DataFrame(values.reshape(len(names), -1), names), cells(text)
    return {
        "numbers": best(lambda: numbers.to_csv("numbers.csv"), 2)[0],
        "pairs": best(lambda: cells().to_csv("pairs.csv"), 2)[0],
        "texts": best(lambda: ready.to_csv("cells.csv", lineterminator="\r\n"), 2)[0],
    }
