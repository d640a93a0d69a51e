"""`python -m kozel_cli.programs NAME` prints the program's path, after fetching it if need be."""

import argparse
import sys

from kozel_cli.programs import ProgramMissingError, find
from kozel_cli.programs.catalogue import PROGRAMS

parser = argparse.ArgumentParser(prog="python -m kozel_cli.programs", description=__doc__)
parser.add_argument("name", choices=PROGRAMS)
try:
    print(find(parser.parse_args().name))
except ProgramMissingError as error:
    sys.exit(str(error))
except KeyboardInterrupt:
    sys.exit(130)
