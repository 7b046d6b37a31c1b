// rp2350js, from the folder where .ci/install-emulator put it: the first argument.
import { pathToFileURL } from "node:url";

export const { RP2040, RP2350, USBCDC, BasePeripheral, GPIOPinState } = await import(
  pathToFileURL(`${process.argv[2]}/dist/esm/index.js`)
);
