"""Whole games, told only in what players do and see."""


def test_a_game_with_a_straddle_a_challenge_and_the_hidden_card(booth):
    booth.lay_out(red=["7D", "KH", "2H", "9D", "AH"], black=["3S", "QC", "8C", "5S", "JS"], hidden="9C")
    booth.toss(onto="7D", beside="KH", share=0.75)
    booth.expect(thrown=1)
    booth.toss(onto="hidden")
    booth.expect(thrown=2)

    booth.press("flip")
    booth.expect(asking="throw")
    booth.wait(1)
    booth.press("ok")  # The throw stands.

    booth.finish()
    booth.expect(headline="BLACK WINS", showing=(7, 9))
    booth.clear_table()
    booth.expect(step="attract")


def test_a_power_cut_does_not_count_a_toss_twice(booth):
    booth.lay_out()
    booth.toss(onto="7D")
    booth.expect(thrown=1)

    booth.cut_power()
    booth.power_on()  # The coin still lies on the seven.
    booth.expect(headline="RESUME?")
    booth.press("ok")

    booth.toss(onto="QC")
    booth.expect(thrown=2)
    booth.finish()
    booth.expect(showing=(7, 12))
