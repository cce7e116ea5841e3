"""The buttons, the lamps and the OLED."""


def test_each_press_is_heard_once(booth):
    for button in ("change", "flip"):
        before = booth.snapshot.revision
        booth.press(button)
        booth.wait(0.3)
        assert booth.snapshot.revision == before + 1


def test_play_goes_on_without_the_oled_and_it_lights_again(booth):
    booth.start()
    booth.unplug("oled")
    booth.lay("7D", "C3")
    booth.expect(laid=1, faults=["oled"])

    booth.plug_in("oled")
    booth.expect(faults=[])
    booth.check_panel()
