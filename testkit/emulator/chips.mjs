// The library's two chips behind one interface, with what MicroPython needs and they lack. Only core 0 ever runs.
import { BasePeripheral, RP2040, RP2350 } from "./library.mjs";
import { flash, memory, registers, shareMemory } from "./memory.mjs";

const BKPT = 0xbe00;

class Chip {
  constructor(mcu, hertz) {
    mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
    for (const channel of mcu.pwm.channels) channel.timer.frequency = hertz;
    this.mcu = mcu;
    this.core = mcu.core[0];
    this.nanosPerCycle = 1e9 / hertz;
    this.romCalls = new Map();
  }

  /** Runs one instruction in the library, and gives its cycles. */
  step() {
    const romCall = registers[15] < 0x8000 && this.romCalls.get(registers[15]);
    if (!romCall) return this.core.executeInstruction();
    romCall(...registers);
    registers[15] = registers[14] & ~1;
    return 1;
  }

  /** The library has no flash chip to talk to, so the boot ROM's calls are done here, in no time. */
  takeOverFlashCalls() {
    const calls = {
      EX() {},
      RE: (offset, count) => flash.fill(0xff, offset, offset + count),
      RP: (offset, data, count) => {
        for (let i = 0; i < count; i++) flash[offset + i] &= this.mcu.readUint8(data + i);
      },
    };
    for (const [name, call] of Object.entries(calls)) {
      const address = this.romFunction(name.charCodeAt(0) | (name.charCodeAt(1) << 8)) & ~1;
      memory.setUint16(address, BKPT, true); // so that thumb.mjs stops there
      this.romCalls.set(address, call);
    }
  }

  /** SysTick times the pixels' bits. It counts down at the core's clock, from when its value, at `offset`, was written. */
  countSysTick(offset) {
    const { ppb } = this.mcu;
    const [read, write] = [ppb.readUint32ViaCore.bind(ppb), ppb.writeUint32ViaCore.bind(ppb)];
    let cleared = 0;
    ppb.readUint32ViaCore = (at, core) => (at === offset ? (cleared - this.core.cycles) & 0xffffff : read(at, core));
    ppb.writeUint32ViaCore = (at, value, core) => {
      if (at === offset) cleared = this.core.cycles;
      else if (at !== offset - 8) write(at, value, core); // the library's own is never switched on
    };
  }
}

/** A soft reset switches core 1 off and on, and waits for its boot ROM to send a 0. */
class PowerStates extends BasePeripheral {
  forcedOff = 0;

  readUint32(offset) {
    return offset === 4 ? this.forcedOff : offset === 12 ? ~this.forcedOff >>> 0 : 0;
  }

  writeUint32(offset, value) {
    if (offset !== 4) return;
    if (this.forcedOff && !value) this.rp2040.sio.writeUint32(0x54, 0, 1);
    this.forcedOff = value;
  }
}

class Pico extends Chip {
  callCycles = 3; // of a BL, the only common instruction that the two cores time differently

  constructor() {
    super(new RP2040(), 125e6);
    const { mcu, core } = this;
    shareMemory(mcu, core, "registers");
    mcu.peripherals[0x40010] = new PowerStates(mcu, "PSM");
    this.watchdog = mcu.peripherals[0x40058];
    this.countSysTick(0x018);
    this.takeOverFlashCalls();
    core.reset();
    core.PC = 0x10000000; // where the boot ROM would send it, after checking the flash
  }

  get flags() {
    return this.core.APSR >>> 28;
  }

  set flags(nzcv) {
    this.core.APSR = nzcv << 28;
  }

  get inItBlock() {
    return false;
  }

  romFunction(code) {
    for (let at = memory.getUint16(0x14, true); ; at += 4) {
      if (memory.getUint16(at, true) === code) return memory.getUint16(at + 2, true);
    }
  }
}

class Pico2 extends Chip {
  callCycles = 4;

  constructor() {
    super(new RP2350({ coreArch: "arm" }), 150e6);
    const { mcu, core } = this;
    shareMemory(mcu, core.regs, "r");
    mcu.peripherals[0x40018] = new PowerStates(mcu, "PSM");
    mcu.gpioCoprocessor = gpioCoprocessor; // .ci/install-emulator makes the library call it
    decodeGpioInterrupts(mcu, mcu.peripherals[0x40028]);
    this.watchdog = mcu.watchdog;
    this.watchdog.timer.frequency = 1e6; // only the RP2040 counts twice a tick
    this.countSysTick(0xe018);
    this.takeOverFlashCalls();
    core.reset();
  }

  get flags() {
    return this.core.regs.xpsr >>> 28;
  }

  set flags(nzcv) {
    this.core.regs.xpsr = ((this.core.regs.xpsr & 0x0fffffff) | (nzcv << 28)) >>> 0;
  }

  get inItBlock() {
    return this.core.regs.itState !== 0;
  }

  /** Each entry is a code, a mask of kinds, and an address for each kind. Kind 4 is a secure Arm function. */
  romFunction(code) {
    for (let at = memory.getUint16(0x14, true); ; ) {
      const [found, kinds] = [memory.getUint16(at, true), memory.getUint16(at + 2, true)];
      at += 4;
      for (let kind = 1; kind <= kinds; kind <<= 1) {
        if (found === code && kinds & kind & 4) return memory.getUint16(at, true);
        if (kinds & kind) at += 2;
      }
    }
  }
}

/** From 0x230 come the raw, enabled, forced and resulting interrupts: six words each, of eight pins a word. */
function decodeGpioInterrupts(mcu, io) {
  const [read, write] = [io.readUint32.bind(io), io.writeUint32.bind(io)];
  const place = (offset) => {
    const word = (offset - 0x230) / 4;
    return [Math.floor(word / 6), mcu.gpio.slice((word % 6) * 8, (word % 6) * 8 + 8)];
  };
  io.readUint32 = (offset) => {
    if (offset < 0x230 || offset > 0x28c) return read(offset);
    const [bank, pins] = place(offset);
    const bits = ({ irqStatus: raw, irqEnableMask: enabled, irqForceMask: forced }) =>
      [raw, enabled, forced, (raw & enabled) | forced][bank];
    return pins.reduce((word, pin, i) => word | (bits(pin) << (4 * i)), 0) >>> 0;
  };
  io.writeUint32 = (offset, value) => {
    if (offset < 0x230 || offset > 0x28c) return write(offset, value);
    const [bank, pins] = place(offset);
    for (const [i, pin] of pins.entries()) {
      if (bank === 0) pin.updateIRQValue((io.rawWriteValue >> (4 * i)) & 15);
      if (bank === 1) pin.irqEnableMask = (value >> (4 * i)) & 15;
      if (bank === 2) pin.irqForceMask = (value >> (4 * i)) & 15;
    }
    mcu.updateIOInterrupt();
  };
}

/** Coprocessor 0, for GPIO 0 to 31, as the Pico SDK's hardware/gpio_coproc.h encodes it. */
function gpioCoprocessor(first, second) {
  const paired = !(first & 0x200); // MCRR or MRRC
  const operation = paired ? (second >> 4) & 15 : (first >> 5) & 7;
  const t = second >> 12;
  const register = { 0: 0x10, 4: 0x30, 8: 0x04 }[second & 15]; // SIO's outputs, enables and inputs
  if (first & 0x10) {
    registers[t] = register ? this.sio.readUint32(register, 0) : 0;
    if (paired) registers[first & 15] = 0;
    return 1;
  }
  const [PUT, XOR, SET, CLEAR] = [0, 0x18, 0x08, 0x10];
  const alias = [PUT, XOR, SET, CLEAR][operation & 3];
  const other = paired ? registers[first & 15] : 1; // a pin's level or condition, or a word's index
  if (!register) return 1;
  if (operation < 4 || (operation >= 8 && other === 0)) this.sio.writeUint32(register + alias, registers[t], 0);
  else if (operation < 8 && registers[t] < 32 && (other || alias === PUT)) {
    this.sio.writeUint32(register + (alias || (other ? SET : CLEAR)), 1 << registers[t], 0);
  }
  return 1;
}

export const CHIPS = { RP2040: Pico, RP2350: Pico2 };
