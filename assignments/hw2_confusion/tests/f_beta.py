from otter.test_files import test_case

OK_FORMAT = False
name = "f_beta"


@test_case(points=1, success_message="Hidden tests remain.")
def public_examples(env):
    from classcheck.notebook import Checker

    Checker("hw2_confusion", env).require(name)
