"""A turn's activities in a few words each, for its digest and the annals."""

from collections import Counter
from collections.abc import Iterable

from rules.base.terms import Degree, Step
from rules.base.wording import listed, times
from rules.book.activities import BUILD
from rules.core.realm import Realm
from rules.derived.settlement_figures import structure_of
from rules.model.turn import Attempt


def succeeded(attempt: Attempt) -> bool:
    return attempt.degree is None or attempt.degree >= Degree.SUCCESS


def deed_text(realm: Realm, attempt: Attempt) -> str:
    """`Inn in Oakhold`, `Build Roads in 4.5` or `Provide Care`."""
    activity = realm.rules.activities.get(attempt.activity)  # house rules may have dropped it since
    name = activity.name if activity else attempt.activity
    if attempt.activity == BUILD:
        name = structure_of(realm, attempt.choice).name
    if not attempt.hex or attempt.step not in (Step.REGION, Step.CIVIC):
        return name
    settlement = realm.settlements.get(attempt.hex)
    return f"{name} in {settlement.name if settlement else attempt.hex}"


def deeds_text(realm: Realm, attempts: Iterable[Attempt]) -> str:
    """`Claim Hex in 4.5 and Provide Care; failed at Inn in Oakhold`."""
    done, failed = Counter[str](), Counter[str]()
    for attempt in attempts:
        (done if succeeded(attempt) else failed)[deed_text(realm, attempt)] += 1
    parts = (listed(map(times, deeds, deeds.values())) for deeds in (done, failed))
    return "; ".join(f"{lead}{part}" for lead, part in zip(("", "failed at "), parts, strict=True) if part)
