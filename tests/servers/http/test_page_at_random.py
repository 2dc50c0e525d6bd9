"""Random actions in three tabs, against a plain model of the texts that must be kept.

``PAGE_SEEDS=20`` tries more sequences.
"""

import os
import random
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field

import pytest

from tests.servers import fakes
from tests.servers.http.page_steps import REDO, UNDO, expect_ready, hung, open_draft

STEPS = 80
WEIGHTS = {
    "append": 8,
    "replace": 2,
    "undo": 6,
    "redo": 2,
    "accept": 4,
    "protect": 1,
    "clear": 2,
    "reopen": 3,
    "delete": 2,
    "reload": 1,
    "close": 1,
    "hang": 2,
}

# The tabs share their storage with a delay. They have caught up once they hear of the same step.
LISTEN = "addEventListener('storage', (e) => e.key === 'step' && (window.step = e.newValue))"
SHOWN = "[JSON.parse(sessionStorage['chinese-nlp/this-draft']), text.value]"
STORED = """Object.keys(localStorage).filter((key) => key.includes("/draft/"))
    .map((key) => JSON.parse(localStorage[key])).map(({ id, text }) => [id, text])"""
CLICK = "([selector, n]) => document.querySelectorAll(selector)[n]?.click()"


@dataclass
class Draft:
    """A text, the texts that Undo and Redo lead to, and the tabs that have shown it."""

    text: str = ""
    past: tuple = ()
    future: tuple = ()
    shown_in: set = field(default_factory=set)


def short_of(deleted, texts):
    """The texts on the near side of a deleted one."""
    return texts[len(texts) - texts[::-1].index(deleted) :] if deleted in texts else texts


class Desk:
    """Each action is done in the browser and in the model: ``drafts``, by id, the latest last."""

    def __init__(self, new_tab, server, rng, hanging):
        self.new_tab, self.server, self.rng, self.hanging = new_tab, server, rng, hanging
        self.drafts, self.shows, self.unchecked, self.is_hung = {}, {}, set(), False
        self.number = 0
        for _ in range(3):
            self.open_tab()

    def open_tab(self):
        tab = self.new_tab()
        tab.add_init_script(LISTEN)
        tab.goto(self.server.url)
        self.arrive(tab)
        return tab

    def arrive(self, tab):
        """Note the draft that a tab has come to show."""
        tab.wait_for_selector("#text:not([readonly])")
        self.shows[tab] = tab.evaluate(SHOWN)[0]
        self.draft_in(tab).shown_in.add(tab)
        self.unchecked.add(tab)

    def draft_in(self, tab):
        return self.drafts.get(self.shows[tab], Draft())

    def listed(self):
        """The ids in the list, the latest first. Delete may leave a copy with no text at all."""
        drafts = reversed(self.drafts.items())
        return [id for id, each in drafts if any((each.text, *each.past, *each.future))]

    def click(self, tab, selector, n=0):
        tab.evaluate(CLICK, [selector, n])

    def change(self, tab, text, past, future=(), may_overwrite=True):
        old = self.draft_in(tab)
        now, _ = tab.evaluate(SHOWN)
        if now in self.drafts:
            assert now == self.shows[tab] and old.shown_in == {tab} and may_overwrite
            del self.drafts[now]
        self.drafts[now], self.shows[tab] = Draft(text, past, future, {tab}), now
        self.unchecked.add(tab)

    def write(self, tab, start):
        """Replace the text from ``start`` on. What is mostly lost that way must stay a draft."""
        old, new = self.draft_in(tab), f"第{self.number}句话里面还有一个问提。"
        tab.evaluate(f"text.focus(), text.setSelectionRange({start}, {len(old.text)})")
        tab.keyboard.insert_text(new)
        is_mostly_lost = not start and any((old.text, *old.future))
        self.change(tab, old.text[:start] + new, (*old.past, old.text), (), not is_mostly_lost)

    def append(self, tab):
        self.write(tab, len(self.draft_in(tab).text))

    def replace(self, tab):
        self.write(tab, 0)

    def undo(self, tab):
        old = self.draft_in(tab)
        tab.keyboard.press(UNDO)
        if old.past:
            self.change(tab, old.past[-1], old.past[:-1], (*old.future, old.text))

    def redo(self, tab):
        old = self.draft_in(tab)
        tab.keyboard.press(REDO)
        if old.future:
            self.change(tab, old.future[-1], (*old.past, old.text), old.future[:-1])

    def accept(self, tab):
        """A finding can be accepted once the text has been checked, and never before."""
        old = self.draft_in(tab)
        if self.is_hung and tab not in self.unchecked:
            return
        if not self.is_hung:
            expect_ready(tab)
        self.click(tab, "#findings li")
        self.click(tab, "[data-action=accept]")
        if not self.is_hung and "问提" in old.text:
            self.change(tab, old.text.replace("问提", "问题", 1), (*old.past, old.text))

    def protect(self, tab):
        tab.evaluate(f"document.getElementById('new-word').value = '词{self.number}'")
        self.click(tab, "#add-word button")
        if not self.is_hung:
            tab.wait_for_selector(f"#toast:has-text('词{self.number}')")

    def clear(self, tab):
        self.click(tab, "#clear")
        self.arrive(tab)
        assert not self.draft_in(tab).text

    def pick(self, tab, button):
        """Click a button in some row of the list, and return the id of that row's draft."""
        row = self.rng.randrange(len(self.listed()))
        tab.evaluate("drafts.hidden && document.getElementById('show-drafts').click()")
        self.click(tab, f"#draft-list {button}", row)
        return self.listed()[row]

    def reopen(self, tab):
        if self.listed() and (chosen := self.pick(tab, ".title")) != self.shows[tab]:
            self.arrive(tab)
            assert self.shows[tab] == chosen

    def delete(self, tab):
        if self.listed() and (text := self.drafts.pop(self.pick(tab, "button + button")).text):
            for draft in self.drafts.values():
                draft.past, draft.future = short_of(text, draft.past), short_of(text, draft.future)

    def reload(self, tab):
        before = self.draft_in(tab)
        tab.reload()
        self.arrive(tab)
        assert self.draft_in(tab).text == before.text

    def close(self, tab):
        tab.close()
        del self.shows[tab]
        return self.open_tab()

    def hang(self, tab):
        self.is_hung = not self.is_hung
        if self.is_hung:
            self.unchecked.clear()
            self.hanging.enter_context(hung(tab.context))
        else:
            self.hanging.close()

    def act(self, action):
        self.number += 1
        tab = self.rng.choice(list(self.shows))
        tab = getattr(self, action)(tab) or tab
        tab.evaluate(f"window.step = localStorage.step = '{self.number}'")
        for each in self.shows:
            fakes.wait_until(lambda each=each: each.evaluate("window.step") == str(self.number))
            assert each.evaluate(SHOWN)[1] == self.draft_in(each).text
        assert dict(tab.evaluate(STORED)) == {id: each.text for id, each in self.drafts.items()}


@pytest.mark.parametrize("seed", range(int(os.environ.get("PAGE_SEEDS", 1))))
def test_no_order_of_actions_loses_a_text(new_tab, server, seed):
    rng = random.Random(seed)
    with ExitStack() as hanging:
        desk = Desk(new_tab, server, rng, hanging)
        for action in rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
            print(desk.number + 1, action)
            desk.act(action)
    tab, listed = desk.open_tab(), Counter()
    for row in range(len(desk.listed())):
        open_draft(tab, row)
        listed[tab.input_value("#text")] += 1
    assert listed == Counter(desk.drafts[id].text for id in desk.listed())
