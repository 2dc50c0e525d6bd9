"""``python -m chinese_nlp_plugin`` is ``chinese-nlp``."""

import sys

from chinese_nlp_plugin.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
