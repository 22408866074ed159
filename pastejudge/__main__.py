from pastejudge.cli import main

main(prog_name="pastejudge")
