from dapraia.cli.app import main

main()
