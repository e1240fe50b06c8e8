from classlab.cli import main

main(prog_name="classlab")
