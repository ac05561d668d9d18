from rules.base.terms import Commodity, Degree
from rules.chronicle.annals import annals_to_date
from rules.chronicle.chapters import chapters
from rules.embeds.chronicle import chronicle_markdown, chronicle_pages
from rules.gm.events import StartEvent
from rules.gm.hexes import LoseLand
from rules.pictures.chart import draw_chart
from tests.support.kingdoms import a_kingdom


def three_turns():
    game = a_kingdom("4.3").describe("4.5", "landmark", name="Old *Oak*").settle("4.3", "Westby")
    game.kingdom.commodities |= {Commodity.FOOD: 4, Commodity.LUMBER: 1}
    game.do_at(Degree.SUCCESS, "claim-hex", hex="4.5")
    game.next_turn(d4=2)
    game.do_at(Degree.SUCCESS, "build-structure", settlement="Oakhold", choice="houses")
    game.play(LoseLand("4.3"))
    game.next_turn(d4=3)
    return game


def test_each_turn_keeps_its_figures_and_the_present_one_is_as_it_stands():
    figures = [(it.turn, it.size, it.rp, it.xp) for it in annals_to_date(three_turns().realm)]
    assert figures == [(1, 3, 0, 69), (2, 2, 10, 76), (3, 2, 15, 76)]


def test_a_chapter_tells_of_land_buildings_settlements_and_milestones():
    first, second, third = chapters(three_turns().realm)

    assert "🏆 First Landmark" in first.news
    assert second.news == [
        "Westby is lost",
        "Lost Westby (4.3)",
        "Built Houses in Oakhold",
        "Activities: 1 of 1 succeeded",
    ]
    assert (third.news, third.deeds) == ([], [])


def test_the_card_tells_of_work_on_the_land_and_of_a_turn_whose_rolls_all_failed():
    game = a_kingdom("4.5")
    game.do_at(Degree.SUCCESS, "build-roads", hex="4.5")
    game.next_turn()
    game.do_at(Degree.FAILURE, "claim-hex", hex="4.3")
    second, first = chronicle_pages(game.realm)[0].fields[0].value.splitlines()

    assert "Build Roads in 4.5" in first
    assert second == "**Turn 2**: Activities: 0 of 1 succeeded"


def test_an_event_is_kept_with_its_result_and_one_that_was_swapped_out_is_not():
    game = a_kingdom()
    game.play(StartEvent("good weather"))
    game.play(StartEvent("food surplus", instead_of="good weather"))
    game.answer("Resolve", d20=15)
    assert chapters(game.realm)[-1].annal.events == ("Food Surplus, success",)


def test_the_card_and_the_wiki_page_keep_names_as_text():
    realm = three_turns().realm
    page = chronicle_markdown(realm)

    assert "| 2 | 1 | 2 | 0 | 10 | 76 |" in page
    assert "Old \\*Oak\\* (4.5)" in page
    assert "## Turn 3\n\nNo activities were taken." in page
    assert chronicle_pages(realm)[0].fields[0].value.startswith("**Turn 2**: Westby is lost")


def test_the_chart_follows_the_figures_from_the_first_turn_on():
    game = a_kingdom()
    before = draw_chart(game.realm)
    game.kingdom.unrest = 5
    assert before.startswith(b"\x89PNG")
    assert draw_chart(game.realm) != before
