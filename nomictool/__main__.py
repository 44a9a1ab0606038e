from nomictool.cli import main

main()
