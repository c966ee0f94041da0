from fac_bot.discussion import listings
from fac_bot.processes.rfa.process import RFA
from fac_bot.processes.rfa.titles import BUREAUCRATSHIP as RFB
from tests.shared import needs_shared, real


@needs_shared
def test_the_real_rfa_indexes():
    def listed(name):
        assert listings.looks_like_an_index(real(f"index/RfA-{name}.wiki"))
        return RFA.listed(real(f"index/RfA-{name}.wiki"))

    assert listed("none") == []
    assert listed("three") == [
        f"{RFA.index}/Femke",
        f"{RFA.index}/Shushugah",
        f"{RFA.index}/DatGuy",
    ]
    assert listed("bureaucratship-only") == [f"{RFB}/Wugapodes", f"{RFB}/Lee Vilenski"]
