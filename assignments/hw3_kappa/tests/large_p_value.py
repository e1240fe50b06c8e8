from otter.test_files import test_case

OK_FORMAT = False
name = "large_p_value"


@test_case(points=1, success_message="Hidden tests remain.")
def public_examples(env):
    from classcheck.notebook import Checker

    Checker("hw3_kappa", env).require(name)
