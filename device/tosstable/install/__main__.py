import sys

from tosstable.errors import BadInput
from tosstable.install.command import install_from_arguments

try:
    install_from_arguments(sys.argv[1:])
except (BadInput, OSError) as error:
    sys.exit(f"tosstable: {error}")
except KeyboardInterrupt:
    sys.exit("tosstable: Stopped. Run it again to finish.")
