from otter.test_files import test_case

OK_FORMAT = False
name = "prob_to_odds"


@test_case(points=1, success_message="Hidden tests remain.")
def public_examples(env):
    from classcheck.notebook import Checker

    Checker("hw1_odds", env).require(name)
