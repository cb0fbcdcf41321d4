from door.cli import main

raise SystemExit(main())
