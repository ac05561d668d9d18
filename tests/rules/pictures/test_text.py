from rules.pictures.text import Style, in_two_lines, legible, lettered


def test_letters_that_the_font_lacks_are_left_out_rather_than_drawn_as_boxes():
    assert legible("Čajé 龍 🐉 Мир") == "Čajé Мир"


def test_a_name_too_wide_for_its_place_is_shortened_to_fit():
    assert lettered("W" * 50, Style(20), 100).image.width <= 105


def test_a_long_name_breaks_into_even_lines_and_a_short_one_stays_whole():
    assert in_two_lines("The Drowned Abbey", Style(20), 100) == ["The Drowned", "Abbey"]
    assert in_two_lines("Old Oak", Style(20), 100) == ["Old Oak"]
