"""A real table with its camera unplugged, served from this process, and a phone signed in to it."""

from contextlib import closing, contextmanager

from tests.web.served_table import ServedTable
from tosstable.app import serving


@contextmanager
def real_table(data):
    with closing(ServedTable(data)) as served, serving(served.site):
        yield served


def sign_in(page, code):
    page.get_by_label("Sign-in code").fill(code)
    tap(page, "Sign in")


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).last.tap()  # An open dialog comes last.
