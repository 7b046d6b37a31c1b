// The computer at the other end of the cable, with the port open.
import { USBCDC } from "./library.mjs";

const [SOF_RD, SIE_STATUS] = [0x48, 0x50];
const EVENTS = { suspended: 1 << 4, resume: 1 << 11 }; // in SIE_STATUS
const START_OF_FRAME = 1 << 17; // in the interrupt registers
const AVAILABLE = 1 << 10; // in a buffer's control word
const FIFO_BYTES = 256;

export class Computer {
  stalled = false; // it does not read the port
  asleep = false;

  constructor(receive) {
    this.receive = receive;
  }

  /** Plugs in a chip that has just been reset. */
  connect(mcu) {
    const usb = (this.usb = mcu.usbCtrl);
    this.cdc = new USBCDC(usb);
    this.cdc.onSerialData = this.receive;
    this.held = [];

    // While it is awake it starts a frame every millisecond, which the library leaves out.
    let frame = 0;
    const alarm = mcu.clock.createAlarm(() => {
      if (!this.asleep) {
        frame = (frame + 1) & 0x7ff;
        usb.intRaw |= START_OF_FRAME;
        usb.checkInterrupts();
      }
      alarm.schedule(1e6);
    });
    alarm.schedule(1e6);

    const [read, write] = [usb.readUint32.bind(usb), usb.writeUint32.bind(usb)];
    usb.readUint32 = (offset) => {
      if (offset !== SOF_RD) return read(offset);
      usb.intRaw &= ~START_OF_FRAME;
      usb.checkInterrupts();
      return frame;
    };
    usb.writeUint32 = (offset, value) => {
      if (offset === SIE_STATUS) usb.sieStatus &= ~(usb.rawWriteValue & EVENTS.suspended);
      write(offset, value);
    };

    this.takePacket = usb.DPRAMUpdated.bind(usb);
    usb.DPRAMUpdated = (offset, value) => {
      const offered = offset === 0x80 + 8 * this.cdc.inEndpoint && value & AVAILABLE;
      if (offered && (this.stalled || this.asleep)) this.held.push([offset, value]);
      else this.takePacket(offset, value);
    };
  }

  /** How many more bytes it can send before the chip must run. */
  get room() {
    return this.cdc.initialized && !this.asleep ? FIFO_BYTES - this.cdc.txFIFO.itemCount : 0;
  }

  send(bytes) {
    for (const byte of bytes.subarray(0, -1)) this.cdc.txFIFO.push(byte);
    this.cdc.sendSerialByte(bytes.at(-1)); // which sends them all, in full packets
  }

  stall(stalled) {
    this.stalled = stalled;
    this.#catchUp();
  }

  sleep(asleep) {
    this.asleep = asleep;
    this.#catchUp();
  }

  signal(event) {
    this.usb.sieStatus |= EVENTS[event];
    this.usb.sieStatusUpdated();
  }

  #catchUp() {
    while (this.held.length && !this.stalled && !this.asleep) this.takePacket(...this.held.shift());
  }
}
