from tgbot.cli.main import main

raise SystemExit(main())
