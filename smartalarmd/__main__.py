import sys

from smartalarmd.main import main

sys.exit(main())
