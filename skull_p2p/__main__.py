import sys

from skull_p2p.cli.main import main

sys.exit(main())
