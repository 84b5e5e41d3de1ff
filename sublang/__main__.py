from sublang.apps.cli import main

main(prog_name="sublang")
