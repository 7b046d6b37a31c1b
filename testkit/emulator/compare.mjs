// Runs every opcode that thumb.mjs takes, from seeded states, there and in the library's core for a chip. It prints how
// many it compared, and those that differ: `node compare.mjs LIBRARY CHIP`.
import { CHIPS } from "./chips.mjs";
import { memory, registers, writable } from "./memory.mjs";
import { flags, runThumb } from "./thumb.mjs";

const chip = new CHIPS[process.argv[3]]();
const [CODE, DATA] = [0x20001000, 0x20000100];
const ram = Buffer.from(memory.buffer, writable(0x20000000, 4), 0x1500); // all that the operands can reach

let seed = 1953;
const random = () => ((seed ^= seed << 13), (seed ^= seed >>> 17), (seed ^= seed << 5));
const operands = [random, () => random() & 60, () => DATA + (random() & 252), () => DATA + (random() & 252)];
const original = Buffer.from(ram.map(random));

function outcome(op, second, state, run) {
  ram.set(original);
  memory.setInt32(writable(state[15], 4), op | (second << 16), true);
  registers.set(state);
  const result = run();
  return result[0] ? [`${result},${registers}`, Buffer.from(ram)] : null;
}

let compared = 0;
const differing = new Set();
for (let op = 0; op < 0x10000; op++) {
  for (let trial = 0; trial < (op >> 11 === 8 ? 16 : 1); trial++) { // most cases are in the arithmetic on registers
    const state = Int32Array.from({ length: 16 }, () => operands[random() & 3]());
    [state[13], state[15]] = [DATA + (random() & 252), CODE + (random() & 2)];
    const [second, nzcv] = [random() & 0xffff, (random() >>> 0) % 12];
    const ours = outcome(op, second, state, () => [runThumb(nzcv, 1, chip.callCycles), flags()]);
    if (!ours) continue;
    chip.flags = nzcv;
    const theirs = outcome(op, second, state, () => [chip.core.executeInstruction(), chip.flags]);
    compared++;
    if (ours[0] !== theirs[0] || !ours[1].equals(theirs[1])) differing.add(op.toString(16));
  }
}
console.log(JSON.stringify({ compared, differing: [...differing] }));
