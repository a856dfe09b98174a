"""Home Assistant is killed in the middle of writes, its disk is filled, and its files are damaged."""

from contextlib import suppress
from pathlib import Path

import requests

from meanwhile.trainer.demo_server.client import CommandError, wait_for

PAGE = 4096


def being_written(path):
    """SQLite's log has content only from the start of a write to its end."""
    with suppress(FileNotFoundError):
        return Path(f"{path}-wal").stat().st_size > 0


def killed_in_a_journal_write(home):
    def work():
        changes.append(home.change_hob())
        home.day()

    changes, before = [], home.journal_references()
    home.kill_when(lambda: len(changes) > 20 and being_written(home.folder / "journal.db"), work)
    cut_off = being_written(home.folder / "journal.db")
    home.restart()
    wait_for("the journal", lambda: before | {*changes[:-1]} <= home.journal_references())
    home.check(f"killed {'in' if cut_off else 'just after'} a journal write", "the journal has all that was written")


def killed_in_a_label_edit(home, name):
    enough = len(home.acknowledged) + 200
    home.kill_when(lambda: len(home.acknowledged) > enough and being_written(home.folder / name), home.label)
    cut_off = being_written(home.folder / name)
    home.restart()
    home.check(f"killed {'in' if cut_off else 'just after'} a write to {name}", "nothing was set aside")


def killed_in_a_model_swap(home, when, pattern):
    before, files = home.running_model(), {*home.folder.glob(pattern)}
    home.kill_when(lambda: {*home.folder.glob(pattern)} - files, home.swap_model)
    home.restart()
    after = home.running_model()
    assert after != "starter"
    home.check(f"killed {when}", f"the {'old' if after == before else 'new'} model runs")


def kills(home):
    killed_in_a_journal_write(home)
    killed_in_a_label_edit(home, "labels.db")
    killed_in_a_label_edit(home, "labels.spare.db")
    killed_in_a_model_swap(home, "while a model's file is written", "models/tmp*")
    killed_in_a_model_swap(home, "between a model's file and the entry", "models/*.meanwhile")


def full_disk(home):
    with suppress(OSError), (home.config / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(PAGE))
    changes, model = {home.change_hob() for _ in range(20)}, home.running_model()
    for work in (home.label, home.swap_model):
        with suppress(CommandError, requests.HTTPError):
            work()
            raise AssertionError("the disk is not full")
    home.check("a full disk", "a label and a model are refused", ["cannot_write"])
    (home.config / "filler").unlink()
    home.label()
    assert home.running_model() == model
    wait_for("the changes that waited", lambda: changes <= home.journal_references())
    home.check("room again", "the changes that waited are in the journal")


def damaged(home, path, page, *, while_running=False):
    """Overwrite a page of the file, and wait until the file has been quarantined unchanged."""
    corrupted = []

    def corrupt():
        with path.open("r+b") as file:
            file.seek(page * PAGE)
            file.write(b"\xff" * PAGE)
        corrupted.append(path.read_bytes())

    def is_quarantined():
        home.day()
        with suppress(requests.JSONDecodeError):  # the answer is CSV; the request reads the whole journal
            home.client.call("GET", "/api/meanwhile/history.csv")
        return corrupted[0] in [copy.read_bytes() for copy in home.folder.glob(f"damaged/*/{path.name}")]

    if while_running:
        corrupt()
    else:
        home.restart(corrupt)
    wait_for(f"{path.name} to be set aside", is_quarantined)


def damaged_files(home):
    repairs, path = ["damaged_files"], home.folder / "journal.db"
    for page, while_running in ((path.stat().st_size // PAGE // 2, True), (0, False)):
        change = home.change_hob()
        wait_for("the journal", lambda change=change: change in home.journal_references())
        days = len(home.journal.days())
        damaged(home, path, page, while_running=while_running)
        wait_for("the recorder's changes", lambda change=change: change in home.journal_references())
        outcome = f"set aside; {len(home.journal.days())} of {days} days are left"
        home.check(f"page {page} of the journal damaged", outcome, repairs)
    damaged(home, home.folder / "timeline.db", 0)
    home.check("the timeline damaged", "set aside and begun anew", repairs)
    for name, page, while_running in (("labels.db", 1, True), ("labels.spare.db", 2, False), ("labels.db", 0, False)):
        damaged(home, home.folder / name, page, while_running=while_running)
        home.check(f"page {page} of {name} damaged", "set aside and restored", repairs)

    earlier = home.running_model()
    home.swap_model()
    damaged(home, home.folder / "models" / home.running_model(), 10)
    assert home.running_model() == earlier
    home.check("the model damaged", "set aside; the one before runs", [*repairs, "unusable_model"])
    home.swap_model()
    home.check("a model uploaded", "it runs", repairs)
