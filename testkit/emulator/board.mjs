// A board that runs only when told to, for emulated_pico.py: `node board.mjs LIBRARY CHIP`.
// Each line in is a JSON list of a request's name and arguments. Each line out says what has happened since the last.
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";

import { CHIPS } from "./chips.mjs";
import { GPIOPinState } from "./library.mjs";
import { flash } from "./memory.mjs";
import { flags, runThumb } from "./thumb.mjs";
import { Computer } from "./usb.mjs";

const TIMED_OUT = 1; // a reason for the watchdog's reset

let chip;
let started = 0; // when the chip's own clock was last at 0, in nanoseconds
let resetting = false;
let [sent, edges] = [[], []];
const driven = new Map(); // each input's level, where something outside sets it
const computer = new Computer((bytes) => sent.push(bytes));

const now = () => started + chip.mcu.clock.nanos;

/** `reason` is the watchdog's, whose scratch registers then survive; or 0 for power-on. */
function reset(reason) {
  const old = chip;
  started = old ? now() : 0;
  for (const pin of old?.mcu.gpio ?? []) if (pin.value === GPIOPinState.High) edges.push(pin.index, 0, started);
  chip = new CHIPS[process.argv[3]]();
  resetting = false;
  chip.watchdog.reason = reason;
  if (reason) chip.watchdog.scratchData.set(old.watchdog.scratchData);
  chip.watchdog.onWatchdogTrigger = () => (resetting = true);
  computer.connect(chip.mcu);
  for (const pin of chip.mcu.gpio) {
    if (driven.has(pin.index)) pin.setInputValue(driven.get(pin.index));
    pin.addListener((state, before) => {
      if (state === GPIOPinState.High) edges.push(pin.index, 1, now());
      else if (before === GPIOPinState.High) edges.push(pin.index, 0, now());
      if (state === GPIOPinState.InputPullUp && !driven.has(pin.index)) pin.setInputValue(true);
    });
  }
}

/** Runs until the chip's own clock says `end`, or its watchdog fires. */
function runUntil(end) {
  const { core, nanosPerCycle, mcu: { clock } } = chip;
  while (clock.nanos < end && !resetting) {
    const quiet = Math.min(clock.nanosToNextAlarm, end - clock.nanos);
    const budget = Math.ceil(quiet / nanosPerCycle) | 0 || 1;
    if (core.waiting) {
      core.cycles += budget;
      clock.tick(budget * nanosPerCycle);
      continue;
    }
    const nzcv = chip.flags;
    if (!core.interruptsUpdated && !chip.inItBlock && nzcv < 12) { // no result is both negative and zero
      const cycles = runThumb(nzcv, budget, chip.callCycles);
      chip.flags = flags();
      core.cycles += cycles;
      clock.tick(cycles * nanosPerCycle);
      if (cycles >= budget) continue;
    }
    clock.tick(chip.step() * nanosPerCycle);
  }
}

const requests = {
  run(ms) {
    for (const end = now() + ms * 1e6; now() < end - 1; ) {
      runUntil(end - started);
      if (resetting) reset(chip.watchdog.reason);
    }
  },
  power_cycle: () => reset(0),
  time_out: () => reset(TIMED_OUT),
  set_pin(number, high) {
    if (chip.mcu.gpio[number].rawInputValue !== high) chip.mcu.gpio[number].setInputValue(high);
    driven.set(number, high);
  },
  send: (data) => computer.send(Buffer.from(data, "base64")),
  stall: (stalled) => computer.stall(stalled),
  sleep: (asleep) => computer.sleep(asleep),
  signal: (event) => computer.signal(event),
  write_flash: (offset, data) => flash.set(Buffer.from(data, "base64"), offset),
  read_flash: (start, stop) => Buffer.from(flash.subarray(start, stop)).toString("base64"),
  scratch: () => [...chip.watchdog.scratchData],
};

reset(0);
createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...parameters] = JSON.parse(line);
  const answer = requests[name](...parameters) ?? null;
  const reply = [answer, now(), Buffer.concat(sent).toString("base64"), edges, computer.room];
  const bytes = Buffer.from(`${JSON.stringify(reply)}\n`);
  for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
  [sent, edges] = [[], []];
});
