from tosstable.cli import main

main()
