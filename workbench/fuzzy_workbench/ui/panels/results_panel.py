"""Under the editor: the result's tables, the table's problems, and “Why?”."""

from collections.abc import Callable, Iterable
from functools import partial
from weakref import WeakKeyDictionary, WeakSet

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget

from fuzzy_algorithms.core.listings import Listing, Topic
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import Cancelled
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.panels.inspector import Inspector
from fuzzy_workbench.ui.panels.listing_grid import ListingGrid
from fuzzy_workbench.ui.panels.listing_sheet import Ordered, Sorting, figures_in_names, ordered
from fuzzy_workbench.ui.panels.problems_page import ProblemsPage
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.chooser import Chooser, Option
from fuzzy_workbench.ui.widgets.fill_button import FillButton
from fuzzy_workbench.ui.widgets.layouts import hbox, vbox
from fuzzy_workbench.ui.widgets.mouse import Throttle
from fuzzy_workbench.ui.widgets.plain_text import label

PROBLEMS, INSPECTOR = "problems", "inspector"
_FIRST = Topic.CLUSTERS
# A result that is replaced sooner than this would only flicker if it were faded.
_FADE_AFTER_MS = 250


class ResultsPanel(QFrame):
    listing_changed = Signal()

    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__()
        self.setObjectName("card")
        self._controller, self._themes, self._worker = controller, themes, controller.new_worker()
        self._chosen: WeakKeyDictionary[Document, str] = WeakKeyDictionary()
        self._sortings: WeakKeyDictionary[Document, dict[str, Sorting | None]] = WeakKeyDictionary()
        self._checked: WeakSet[Document] = WeakSet()
        self._shown: tuple[Document | None, str] = (None, "")
        self._asked: object = None
        self.chooser, self.fill = Chooser(), FillButton(self)
        self.grid = ListingGrid(controller, themes, sortable=True)
        self.problems = ProblemsPage(controller, themes)
        self.inspector = Inspector(controller, themes)
        self.message = label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setMargin(12)
        self._stack = QStackedWidget()
        for page in (self.grid, self.problems, self.inspector, self.message):
            self._stack.addWidget(page)
        top = hbox((self.chooser, 1), self.fill)
        self._column = vbox(top, (self._stack, 1), on=self, margins=(3, 0, 3, 3), spacing=0)

        self._pause = Throttle(self, self._refresh)
        self._fade = QTimer(self, singleShot=True, interval=_FADE_AFTER_MS)
        self._fade.timeout.connect(self._fade_out)
        self.chooser.chosen.connect(self.show_listing)
        self.grid.sort_requested.connect(self._sort)
        self.problems.counted.connect(self._problems_counted)
        controller.outcome_changed.connect(self._pause.ask)
        controller.state_changed.connect(self._pause.ask)
        controller.experiments_changed.connect(self._pause.ask)
        for signal in (controller.documents_changed, themes.changed):
            signal.connect(self._refresh)

    @property
    def listing(self) -> Listing | None:
        """The one shown, with the user's cluster names and in the order shown."""
        return self.grid.listing

    @property
    def current(self) -> str:
        """The title of the listing, or the key of the page, that is in front."""
        return self._shown[1]

    def show_listing(self, title: str, sorting: Sorting | None = None) -> None:
        """Bring a listing, `PROBLEMS` or `INSPECTOR` to the front."""
        if self._controller.analysed is not None:
            self._chosen[self._controller.analysed] = title
            if sorting is not None:
                self._sortings.setdefault(self._controller.analysed, {})[title] = sorting
            self._refresh()

    def keep_clear(self, height: int) -> None:
        """Leave this much of the foot empty."""
        self._column.setContentsMargins(3, 0, 3, 3 + height)

    def _sort(self, sorting: Sorting | None) -> None:
        if (document := self._shown[0]) is not None:
            self._sortings.setdefault(document, {})[self.current] = sorting
            self._refresh()

    def _problems_counted(self) -> None:
        if (document := self._controller.analysed) is None:
            return
        if self.problems.stops_a_run and document not in self._checked:
            self._chosen[document] = PROBLEMS
        elif not self.problems.count and self._chosen.get(document) == PROBLEMS:
            del self._chosen[document]
        self._checked.add(document)
        self._refresh()

    def _refresh(self) -> None:
        document = self._controller.analysed
        outcome = Outcome() if document is None else self._controller.outcome(document)
        result = outcome.result
        main, working = (result.distinct_listings(), result.working()) if result else ({}, {})
        titles = sorted(main, key=lambda title: title != _FIRST)
        outcomes: dict[str, Outcome] = {}
        for each in self._controller.experiment_outcomes(document):
            outcomes |= dict.fromkeys(own := each.experiments[0].listings(), each)
            main = main | own
        options = self._options(titles, outcomes, [title for title in working if title not in main])
        key = "" if document is None else self._chosen.get(document, "")
        if all(key != option.key for option in options):
            key = titles[0] if titles else PROBLEMS if self.problems.count else ""
        self.chooser.show_options(options, key)
        if (document, key) != self._shown:
            self._shown, self._asked = (document, key), None
            self._worker.drop()
            self.grid.clear()
            self.message.setText("No result yet.")
            pages = {"": self.message, PROBLEMS: self.problems, INSPECTOR: self.inspector}
            self._stack.setCurrentWidget(pages.get(key, self.grid))
            self.listing_changed.emit()
        if document is not None and (make := (working | main).get(key)):
            self._ask(document, outcomes.get(key, outcome), make)

    def _options(self, titles: list[str], found: Iterable[str], working: list[str]) -> list[Option]:
        """Tabs go to the main table, to what the plot's experiment `found`, and to bad cells."""
        count = self.problems.count
        options = [Option(title, title, prominent=title == titles[0]) for title in titles]
        options[1:1] = [*(Option(title, title) for title in found), Option(INSPECTOR, "Why?")]
        problems = Option(PROBLEMS, self.problems.title, "Bad cells and blanks", count > 0)
        options.insert(1 if count else len(options), problems)
        return options + [
            Option(title, title, "", False, "Steps of the working") for title in working
        ]

    def _ask(self, document: Document, outcome: Outcome, make: Callable[[], Listing]) -> None:
        sorting = self._sortings.get(document, {}).get(self.current)
        wanted = outcome.result, outcome.experiments, outcome.coloring, self._themes.theme, sorting
        if wanted != self._asked:
            self._asked = wanted
            work = partial(_listed, make, outcome, sorting)
            done = partial(self._show, document, outcome)
            self._worker.replace(Job("Listing results", work, done, self._failed), grace=0)
        self._show_age(is_old=outcome.stale or bool(self._worker.jobs))

    def _show(self, document: Document, outcome: Outcome, shown: Ordered) -> None:
        had_none = self.listing is None
        self.grid.show_listing(document, outcome, *shown)
        self._stack.setCurrentWidget(self.grid)
        self._show_age(
            is_old=self._controller.outcome(document).stale and not self._pause.isActive()
        )
        if had_none:
            self.listing_changed.emit()

    def _failed(self, error: Exception) -> None:
        notice = Notice.of(error)
        if isinstance(error, Cancelled):
            notice = Notice("Cancelled.")
        elif notice.details:
            self._controller.report_error(error)
        self.grid.clear()
        self.message.setText(notice.text)
        self._stack.setCurrentWidget(self.message)
        self.listing_changed.emit()

    def _show_age(self, is_old: bool) -> None:
        if not is_old:
            self._fade.stop()
            self.grid.set_faded(False)
        elif not self._fade.isActive():
            self._fade.start()

    def _fade_out(self) -> None:
        self.grid.set_faded(True)


def _listed(
    make: Callable[[], Listing],
    outcome: Outcome,
    sorting: Sorting | None,
    monitor: Monitor,
) -> Ordered:
    figures_in_names(outcome)  # here, so that the grid finds them ready
    listing = make().with_cluster_names(outcome.coloring.names, len(outcome.coloring.slots))
    return ordered(listing, sorting, monitor)
