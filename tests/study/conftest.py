import pytest

from sim.api.run import Run
from sim.api.study_result import StudyResult


@pytest.fixture(scope="module")
def undrawn():
    """Results are saved with no page and no charts, which take seconds to draw."""
    with pytest.MonkeyPatch.context() as patch:
        for kind in (StudyResult, Run):
            patch.setattr(kind, "_report", lambda self: [])
        patch.setattr("sim.report.pages.page.page_files", lambda kind, parts: {})
        yield
