from sublang.cli import main

main(prog_name="sublang")
