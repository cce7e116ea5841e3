from tosstable.messages.screen import HEADLINE_LENGTH, LINE_LENGTH, MAX_LINES


def assert_fits(screen):
    room = 13 if screen.map else 10 if screen.qr else LINE_LENGTH
    assert 0 < len(screen.headline) <= HEADLINE_LENGTH, screen
    assert len(screen.lines) <= MAX_LINES, screen
    assert all(len(line) <= room for line in screen.lines), screen
