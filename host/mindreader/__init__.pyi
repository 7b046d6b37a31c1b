import mindreader_core.machines.base
import mindreader_core.machines.rps

from .archive.auditing import audit_logs as audit_logs
from .archive.sources import read_games as read_games
from .audit.results import Report as Report
from .errors import UserError as UserError
from .lab.contract import ContractError as ContractError
from .lab.contract import check_machine as check_machine
from .lab.evaluation import Row as Row
from .lab.evaluation import evaluate as evaluate
from .lab.rematch import Rematch as Rematch
from .lab.rematch import rematch as rematch
from .lab.score import RpsScore as RpsScore
from .lab.score import Score as Score
from .logs.games import LoggedGame as LoggedGame
from .people import Person as Person
from .people import Presses as Presses
from .people import TableOptions as TableOptions
from .people import read_people as read_people
from .portrait.pennies import Portrait as Portrait
from .portrait.pennies import portray as portray
from .portrait.rps import RpsPortrait as RpsPortrait
from .portrait.rps import portray_rps as portray_rps

__version__: str

# lazy_loader reads this file, and allows no `from` but the package's own.
create = mindreader_core.machines.create
Guess = mindreader_core.machines.base.Guess
Machine = mindreader_core.machines.base.Machine
RpsGuess = mindreader_core.machines.rps.RpsGuess
