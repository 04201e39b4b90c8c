from cardlib.site.cli import main

raise SystemExit(main())
