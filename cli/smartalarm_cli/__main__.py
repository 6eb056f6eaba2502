from smartalarm_cli.main import main

main()
