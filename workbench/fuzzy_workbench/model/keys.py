"""Ids for tabs, pins and named clusters."""

from uuid import uuid4


def new_key() -> str:
    return uuid4().hex[:12]
