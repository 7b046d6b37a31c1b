"""Finding a Pico's serial port and opening it, with a remedy for each way in which that fails."""

import errno
import os
import sys

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from mindreader.box.install.boards import PUT_MICROPYTHON_ON
from mindreader.errors import UserError

if sys.platform == "win32":
    _TerminalError = OSError
else:
    from termios import error as _TerminalError  # noqa: N812

MICROPYTHON_ON_PICO = (0x2E8A, 0x0005)  # USB vendor and product, the same on every board


class PortError(UserError):
    """The port cannot be had now, but may be later."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause  # "no_box", "several_boxes", "no_permission" or "busy"


def listed_ports() -> list[ListPortInfo]:
    try:
        return list(list_ports.comports())
    except TypeError:  # pyserial's, on Linux, if a device is unplugged while it reads the list
        return []


def find_port(requested: str | None = None) -> str:
    """The port asked for, or that of the one Pico that is plugged in."""
    if requested:
        return requested
    ports = sorted(port.device for port in listed_ports() if (port.vid, port.pid) == MICROPYTHON_ON_PICO)
    if not ports:
        raise PortError(
            "no_box",
            "No box was found: plug it in with a USB cable that carries data, and switch on its supply if it has one. "
            f"If it is new or shows up as a drive, {PUT_MICROPYTHON_ON}.",
        )
    if len(ports) > 1:
        several = f"More than one Pico is plugged in ({', '.join(ports)}): choose one with --port."
        raise PortError("several_boxes", several)
    return ports[0]


def open_port(name: str, timeout: float) -> serial.SerialBase:
    """Opens a device or a pyserial URL, for this program alone."""
    try:
        return serial.serial_for_url(name, baudrate=115200, timeout=timeout, write_timeout=2, exclusive=True)
    except ValueError as error:
        raise UserError(f"{name} is not a port or a pyserial URL ({error}): check --port.") from error
    except OSError as error:
        raise _explained(name, error) from error
    except _TerminalError as error:  # it vanished as it was being set up
        raise _explained(name, OSError(*error.args)) from error


def busy(name: str) -> PortError:
    return PortError(
        "busy",
        f"{name} is in use: close the program that has it (another mindreader, Thonny, a serial terminal), "
        "or give ModemManager a moment to let go.",
    )


def _explained(name: str, error: OSError) -> PortError:
    # Windows has no port permissions, and denies access to a port that is in use.
    if error.errno in (errno.EBUSY, errno.EAGAIN) or (os.name == "nt" and "PermissionError" in str(error)):
        return busy(name)
    if error.errno in (errno.EACCES, errno.EPERM):
        remedy = (
            "run `sudo usermod -aG dialout $USER` and log in again" if sys.platform == "linux" else "ask for access"
        )
        return PortError("no_permission", f"You may not open {name}: {remedy}.")
    return PortError("no_box", f"No box answers at {name}: plug it in, or leave out --port to search for it.")
