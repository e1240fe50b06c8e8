"""Lets stock `otter run` and `otter grade` give classlab's scores.

Otter would run the submission in its own kernel, beside the tests and with no time limit. So the
plugin grades it first, hands otter an empty notebook, and then fills in otter's results.
"""

from pathlib import Path
from typing import Any

import nbformat
from otter.plugins import AbstractOtterPlugin
from otter.run.run_autograder.utils import OtterRuntimeError
from otter.test_files import ExceptionTestFile, TestCase
from otter.test_files.abstract_test import TestCaseResult

from classcheck.result import Outcome, Verdict
from classlab.gradescope.entry import grade_submission, review_notice, summary
from classlab.sandbox.scratch import remove


class Classlab(AbstractOtterPlugin):  # type: ignore[misc]
    def before_grading(self, config: Any) -> None:
        submission = Path(self.submission_path)
        folder = submission.parent
        self._result = grade_submission(folder.parent, in_container=not config.otter_run)
        if self._result.status is not Outcome.GRADED:
            raise OtterRuntimeError(review_notice(self._result))
        # This is otter's temporary copy. Otter would unpickle a log or import a module left in it.
        for path in list(folder.iterdir()):
            remove(path)
        (folder / "tests").mkdir()
        submission.write_text(nbformat.writes(nbformat.v4.new_notebook()))

    def before_execution(self, submission: Any) -> Any:
        return nbformat.v4.new_notebook()

    def after_grading(self, results: Any) -> None:
        results.results = {name: _test_file(name, v) for name, v in self._result.exercises.items()}
        results.set_output(summary(self._result))


def _test_file(name: str, verdict: Verdict) -> Any:
    public = TestCase("public examples", None, False, 0, "Hidden tests remain.", None)
    hidden = TestCase("all cases", None, True, verdict.possible, None, None)
    test_file = ExceptionTestFile(name, name, [public, hidden], all_or_nothing=False)
    test_file.test_case_results = [
        TestCaseResult(public, verdict.public_message, verdict.public_passed),
        TestCaseResult(hidden, verdict.message, verdict.score == verdict.possible),
    ]
    test_file.update_score(verdict.score)
    return test_file
