from tests.benchmarks.interactions import time_interactions
from tests.benchmarks.kingdoms import large_kingdom


async def test_a_timed_case_is_credited_to_its_entry_point_and_the_rest_are_reported(tmp_path):
    timings = await time_interactions(large_kingdom(), tmp_path / "bench", rounds=0, only="/claimhex")

    assert set(timings.cases) == {"/claimhex"}
    assert timings.uncovered.isdisjoint({"/claimhex", "/claimhex hex:", "/claimhex skill:"})
    assert timings.uncovered >= {"/gm undo", "/hex road hex:", "[amend]"}
