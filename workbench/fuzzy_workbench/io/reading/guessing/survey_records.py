"""Columns in which a survey tool records how, when and where an answer was given."""

import re

from fuzzy_workbench.io.reading.guessing.draft import Draft
from fuzzy_workbench.io.reading.guessing.headers import NAMING
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.plan import HEADER

_REASON = "the survey tool's own records"
# As Qualtrics, LimeSurvey, SurveyMonkey and Microsoft Forms call them. Only several together tell.
# R and SPSS put dots or underscores for spaces and brackets.
_RECORD = re.compile(
    r"((start|end|recorded|submit) ?date|(start|completion|last modified) time|datestamp|status"
    r"|progress|duration[\W_]{2}in.seconds.|finished|(respon(se|dent)|collector)[ _]?id"
    r"|ip ?addr(ess)?"
    r"|recipient.*|external(data)?reference|location ?(latitude|longitude|accuracy)|refurl|seed"
    r"|distribution ?channel|(user|start) ?language|last ?page|date (submitted|started|last action)"
    r"|e-?mail( address)?|.*(first click|last click|page submit|click count)|custom data.*"
    r"|.*(?-i:First.Click|Last.Click|Page.Submit|Click.Count)"
    r"|q_(recaptcha|relevantid|totalduration|lang|url|ballotbox|duplicate|terminate|unanswered"
    r"|straightlining|datapolicy|populate|chl|ambiguous|privatebrowser)\w*"
    r"|(interview|group) ?time.*|total time|(question|group) time:.*|token"
    r"|.*_(browser|version|operating system|resolution)"
    r"|.*\bsaisie|progression|\{if\(.*"
    r"|(temps|tiempo|tempo) total\W*|durée pour l.*|(gesamt|gruppen|fragen)zeit.*"
    r"|time (started|taken to complete.*)|response (status|started|completed)"
    r"|(开始|结束)答题时间|答题时长"
    r"|提交答卷时间|所用时间|来源(详情)?|来自ip|总分)(\. .*)?",
    re.I,
)
# Among many ratings, these tell by themselves.
_DURATION = re.compile(
    r"(total.?seconds|duration.{1,2}in.seconds.|(survey|completion).?(time|duration))( ?\(\w+\))?",
    re.I,
)
_DISPLAY_ORDER = re.compile(r".*_DO(_\w+)?")  # Qualtrics shuffles the options
# A header that only one tool writes, and the rest of that tool's own.
_TOOLS = {
    # SoSci Survey
    "QUESTNNR|TIME_SUM": r"SERIAL|REF|MODE|TIME(\d{3}|_RSI)|MAILSENT|STATUS|FINISHED|Q_VIEWER"
    r"|(LAST|MAX)PAGE|MISS(ING|REL)|DEG(_MISS|_TIME|RADE)|[A-Z]{2}\d\d(_CP|x\d\d)",
    # Unipark
    "external_lfdn|dispcode": r"lfdn|tester|lastpage|quality|duration|browser|referer|device_type"
    r"|quota\w*|page_history|[hv]flip|output_mode|javascript|flash|language|cleaned|ats|rts\d+"
    r"|(rnd_pg|participant)_\w+",
    # KoboToolbox
    "_submission_time|_uuid": r"_(index|status|validation_status|submitted_by|duration|tags)"
    r"|__version__|(.*/)?_.*_(latitude|longitude|altitude|precision)|deviceid|username",
    # Mechanical Turk
    "HITId|WorkTimeInSeconds": r"Reward|MaxAssignments|AssignmentStatus|\w+ApprovalRate"
    r"|(AssignmentDuration|AutoApprovalDelay|Lifetime)InSeconds",
    # Prolific
    "Completion code": r"Status|Time taken|Total approvals",
}


def set_survey_records_aside(draft: Draft) -> None:
    columns = draft.profiles
    recorded = {c for c in draft.open if _RECORD.fullmatch(c.header)} | _of_limesurvey(draft)
    has_sign = any(c.date_orders or c.header == "ResponseId" for c in [*recorded, *columns[:9]])
    if len(recorded) <= (2 if has_sign else 4):
        recorded = set()
    if recorded or draft.has("ResponseId"):
        recorded.update(c for c in draft.open if _DISPLAY_ORDER.fullmatch(c.header))
    headers = "\n".join(column.header for column in columns)
    for sign, others in _TOOLS.items():
        if re.search(f"^({sign})$", headers, re.M):
            recorded.update(c for c in draft.open if re.fullmatch(f"{sign}|{others}", c.header))
    if re.search("^redcap_", headers, re.M):
        recorded.update(filter(_is_redcap_record, draft.open))
    if timers := [c for c in draft.open if _DURATION.fullmatch(c.header)]:
        ratings = sum(2 < len(c.vocabulary) < 8 for c in columns[:200])
        recorded.update(timers if ratings >= 8 else ())
    unused = (c for c in recorded if not (c.date_orders or NAMING.fullmatch(c.header)))
    draft.set_aside(unused, _REASON, source=HEADER)


def has_survey_records(draft: Draft) -> bool:
    return any(own.reason == _REASON for own in draft.plans.values())


def _is_redcap_record(column: Profile) -> bool:
    """Each form ends in a status of 0, 1 or 2."""
    is_status = column.header.endswith("_complete") and column.is_mostly("[012]")
    return is_status or column.header.startswith("redcap_")


def _of_limesurvey(draft: Draft) -> set[Profile]:
    """It starts alike in every language: id, date, last page, language and seed."""
    columns = draft.profiles
    is_dated = len(columns) > 9 and columns[1].date_orders and len(columns[2].vocabulary) < 30
    if is_dated and columns[3].is_mostly(r"[a-z]{2}(-\w+)?") and columns[4].is_mostly(r"\d{8,10}"):
        return set(columns[1:5]).intersection(draft.open)
    return set()
