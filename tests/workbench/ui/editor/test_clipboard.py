import threading

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model import pasting


@pytest.fixture
def paste(ui, hands):
    ui.open_table(Table.of("interval", np.arange(8).reshape(2, 2, 2), "ab", ["t", "pH"]))

    def paste(text, row=0, column=1):
        QApplication.clipboard().setText(text)
        hands.click(row, column)
        hands.press("Ctrl+V")
        return ui.window.workspace.banner

    return paste


def test_the_banner_says_what_was_paired_and_added_and_offers_the_other_reading(ui, hands, paste):
    banner = paste("1\t2\t3\t4\n5\t6\t7\t8\n", 1, 2)
    assert banner.notice.text == (
        "Pasted 4 columns of numbers as (lower, upper) into pH, x3. "
        "Added 1 row. Added 1 attribute: x3."
    )
    banner.buttons[0].click()
    ui.settle()
    assert hands.table.values[1].tolist() == [[4, 5], [1, 1], [2, 2], [3, 3], [4, 4]]


def test_an_uneven_block_changes_nothing_until_the_button_is_pressed(ui, hands, paste):
    before = hands.table
    banner = paste("1\t2\t3\n")
    assert hands.table is before and banner.notice.text.startswith("Nothing was pasted")
    banner.buttons[0].click()
    ui.settle()
    assert hands.table.values[0].tolist() == [[1, 1], [2, 2], [3, 3]]


def test_a_copy_by_parts_gives_back_what_was_pasted(ui, paste):
    lines = ["p\t7.82\t9.74\t\t6", "q\t19.3\t21..4\t2\t-1"]
    paste("\n".join(lines), 0, 0)
    ui.command("copy-parts")
    assert QApplication.clipboard().text().splitlines() == lines


def test_a_large_paste_is_read_in_pieces_off_the_gui_thread(hands, paste, monkeypatch):
    threads, read = [], pasting.read_block

    def spy(text):
        threads.append(threading.current_thread())
        return read(text)

    monkeypatch.setattr(pasting, "read_block", spy)
    paste("1\t2\n" * 12_000)
    assert hands.table.values[-1, 0].tolist() == [1, 2] and len(hands.table) == 12_000
    assert len(threads) > 1 and threading.main_thread() not in threads
