from tools.lite import main

raise SystemExit(main())
