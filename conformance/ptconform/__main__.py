from ptconform.cli import main

main()
