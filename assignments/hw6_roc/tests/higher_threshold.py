from otter.test_files import test_case

OK_FORMAT = False
name = "higher_threshold"


@test_case(points=1, success_message="Hidden tests remain.")
def public_examples(env):
    from classcheck.notebook import Checker

    Checker("hw6_roc", env).require(name)
