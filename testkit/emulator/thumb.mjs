// The common Thumb instructions, on plain memory. The library's own cores spend most of their time on finding out which
// instruction they have, and are several times slower. Peripherals, exceptions and all other instructions are left to them.
// compare.mjs checks every opcode's effect and cycles against both.
import * as shared from "./memory.mjs";

const { memory, readable, registers: r, writable } = shared; // V8 compiles these as constants, unlike imports

const SP = 13;
const LR = 14;
const PC = 15;
const LEFT = 0; // the cycles of an instruction that is left to the library

// The flags: the last result gives N and Z.
const flag = new Int32Array(3);
const [RESULT, CARRY, OVERFLOW] = [0, 1, 2];

/** The flags as the four bits NZCV. */
const nzcv = () => ((flag[RESULT] >>> 28) & 8) | (+(flag[RESULT] === 0) << 2) | (flag[CARRY] << 1) | flag[OVERFLOW];
export const flags = nzcv;

/** Runs from the flags `before` until `budget` cycles are spent, or the library is needed. Gives the cycles spent. */
export function runThumb(before, budget, callCycles) {
  flag[RESULT] = before & 4 ? 0 : before & 8 ? -1 : 1;
  flag[CARRY] = (before >> 1) & 1;
  flag[OVERFLOW] = before & 1;
  r[PC] &= ~1; // the library may leave the Thumb bit in it
  let spent = 0;
  while (spent < budget) {
    const pc = r[PC];
    const at = readable(pc, 4);
    if (at < 0) break;
    const op = memory.getUint16(at, true);
    const d = op & 7; // the fields that name low registers
    const n = (op >> 3) & 7;
    const high = (op >> 8) & 7;
    const imm5 = (op >> 6) & 31;
    const imm8 = op & 255;
    let cycles = 1;
    r[PC] = pc + 2;
    switch (op >> 11) {
      case 0: r[d] = imm5 ? shifted(r[n] << imm5, r[n] >> (32 - imm5)) : logical(r[n]); break; // LSLS
      case 1: r[d] = shifted(imm5 ? r[n] >>> imm5 : 0, r[n] >> (imm5 - 1)); break; // LSRS, where 0 means 32
      case 2: r[d] = shifted(r[n] >> (imm5 || 31), r[n] >> (imm5 - 1)); break; // ASRS
      case 3: { // ADDS, SUBS
        const operand = op & 0x400 ? imm5 & 7 : r[imm5 & 7];
        r[d] = op & 0x200 ? add(r[n], ~operand, 1) : add(r[n], operand, 0);
        break;
      }
      case 4: r[high] = logical(imm8); break; // MOVS
      case 5: add(r[high], ~imm8, 1); break; // CMP
      case 6: r[high] = add(r[high], imm8, 0); break; // ADDS
      case 7: r[high] = add(r[high], ~imm8, 1); break; // SUBS
      case 8: cycles = op & 0x400 ? onAnyRegisters(op) : onLowRegisters(imm5, d, r[d], r[n]); break;
      case 9: cycles = transfer(LDR, high, ((pc + 4) & ~3) + imm8 * 4); break;
      case 10:
      case 11: cycles = transfer((op >> 9) & 7, d, r[n] + r[imm5 & 7]); break;
      case 12: cycles = transfer(STR, d, r[n] + imm5 * 4); break;
      case 13: cycles = transfer(LDR, d, r[n] + imm5 * 4); break;
      case 14: cycles = transfer(STRB, d, r[n] + imm5); break;
      case 15: cycles = transfer(LDRB, d, r[n] + imm5); break;
      case 16: cycles = transfer(STRH, d, r[n] + imm5 * 2); break;
      case 17: cycles = transfer(LDRH, d, r[n] + imm5 * 2); break;
      case 18: cycles = transfer(STR, high, r[SP] + imm8 * 4); break;
      case 19: cycles = transfer(LDR, high, r[SP] + imm8 * 4); break;
      case 20: r[high] = ((pc + 4) & ~3) + imm8 * 4; break; // ADR
      case 21: r[high] = r[SP] + imm8 * 4; break; // ADD
      case 22:
      case 23: cycles = miscellaneous(op, d, r[n]); break;
      case 24:
      case 25: cycles = transferSeveral(op & 0x800, high, imm8); break; // STM, LDM
      case 26:
      case 27: cycles = imm5 >= 24 && op & 0x800 ? LEFT : holds((op >> 8) & 15) ? jump(pc + 4 + ((op << 24) >> 23)) : 1; break;
      case 28: cycles = jump(pc + 4 + ((op << 21) >> 20)); break; // B
      case 30: cycles = call(op, memory.getUint16(at + 2, true)) && callCycles; break; // BL
      default: cycles = LEFT;
    }
    if (cycles === LEFT) {
      r[PC] = pc;
      break;
    }
    spent += cycles;
  }
  return spent;
}

function logical(result) {
  return (flag[RESULT] = result | 0);
}

function shifted(result, lastOut) {
  flag[CARRY] = lastOut & 1;
  return logical(result);
}

function add(a, b, carry) {
  const sum = (a + b + carry) | 0;
  flag[CARRY] = ((a & b) | ((a | b) & ~sum)) >>> 31;
  flag[OVERFLOW] = ((a ^ sum) & (b ^ sum)) >>> 31;
  return logical(sum);
}

// For each condition, from EQ to LE, bit NZCV says whether it holds.
const HOLDS = Uint16Array.from([0xf0f0, 0xcccc, 0xff00, 0xaaaa, 0x0c0c, 0xaa55, 0x0a05].flatMap((bits) => [bits, ~bits]));

function holds(condition) {
  return (HOLDS[condition] >> nzcv()) & 1;
}

function jump(address) {
  r[PC] = address & ~1;
  return 2;
}

function call(op, second) {
  if ((second & 0xd000) !== 0xd000) return LEFT;
  const sign = (op << 21) >> 31;
  const top = ((~((second >> 13) ^ sign) & 1) << 23) | ((~((second >> 11) ^ sign) & 1) << 22);
  r[LR] = r[PC] + 3;
  return jump(r[PC] + 2 + ((sign << 24) | top | ((op & 0x3ff) << 12) | ((second & 0x7ff) << 1)));
}

function onLowRegisters(operation, d, a, b) {
  const count = b & 255;
  if ((1 << operation) & 0x9c && (count === 0 || count > 31)) return LEFT; // a shift's odd cases
  switch (operation) {
    case 0: r[d] = logical(a & b); break;
    case 1: r[d] = logical(a ^ b); break;
    case 2: r[d] = shifted(a << count, a >> (32 - count)); break;
    case 3: r[d] = shifted(a >>> count, a >> (count - 1)); break;
    case 4: r[d] = shifted(a >> count, a >> (count - 1)); break;
    case 5: r[d] = add(a, b, flag[CARRY]); break; // ADCS
    case 6: r[d] = add(a, ~b, flag[CARRY]); break; // SBCS
    case 7: r[d] = shifted((a >>> count) | (a << (32 - count)), a >> (count - 1)); break; // RORS
    case 8: logical(a & b); break; // TST
    case 9: r[d] = add(0, ~b, 1); break; // NEGS
    case 10: add(a, ~b, 1); break; // CMP
    case 11: add(a, b, 0); break; // CMN
    case 12: r[d] = logical(a | b); break;
    case 13: r[d] = logical(Math.imul(a, b)); break;
    case 14: r[d] = logical(a & ~b); break;
    case 15: r[d] = logical(~b); break;
  }
  return 1;
}

function onAnyRegisters(op) {
  const d = ((op >> 4) & 8) | (op & 7);
  const m = (op >> 3) & 15;
  const operation = (op >> 8) & 3;
  if (m === PC) return LEFT;
  if (operation === 3) { // BX, BLX
    const target = r[m];
    if (op & 7 || target < 0) return LEFT; // as in a return from an exception
    if (op & 0x80) r[LR] = r[PC] | 1;
    return jump(target);
  }
  if (operation === 2 && d === PC) return jump(r[m]); // MOV
  if (d === PC || d === SP) return LEFT;
  if (operation === 1) add(r[d], ~r[m], 1); // CMP
  else r[d] = operation === 2 ? r[m] : r[d] + r[m]; // MOV, ADD
  return 1;
}

function miscellaneous(op, d, value) {
  switch ((op >> 8) & 15) {
    case 0: r[SP] += op & 0x80 ? -4 * (op & 127) : 4 * (op & 127); return 1;
    case 2: { // SXTH, SXTB, UXTH, UXTB
      const unused = op & 0x40 ? 24 : 16;
      r[d] = op & 0x80 ? (value << unused) >>> unused : (value << unused) >> unused;
      return 1;
    }
    case 4:
    case 5: return push(op);
    case 12:
    case 13: return pop(op);
    default: return LEFT;
  }
}

const [STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH] = [0, 1, 2, 3, 4, 5, 6, 7];
const BYTES = Uint8Array.of(4, 2, 1, 1, 4, 2, 1, 2);

function transfer(kind, t, address) {
  const bytes = BYTES[kind];
  const at = kind <= STRB ? writable(address | 0, bytes) : readable(address | 0, bytes);
  if (at < 0 || at & (bytes - 1)) return LEFT;
  switch (kind) {
    case LDR: r[t] = memory.getInt32(at, true); break;
    case STR: memory.setInt32(at, r[t], true); break;
    case LDRB: r[t] = memory.getUint8(at); break;
    case STRB: memory.setUint8(at, r[t]); break;
    case LDRH: r[t] = memory.getUint16(at, true); break;
    case STRH: memory.setUint16(at, r[t], true); break;
    case LDRSB: r[t] = memory.getInt8(at); break;
    case LDRSH: r[t] = memory.getInt16(at, true); break;
  }
  return 2;
}

const COUNT = Uint8Array.from({ length: 512 }, (_, list) => list.toString(2).replaceAll("0", "").length);

function copy(loading, list, at) {
  for (; list; list &= list - 1, at += 4) {
    const t = 31 - Math.clz32(list & -list);
    if (loading) r[t] = memory.getInt32(at, true);
    else memory.setInt32(at, r[t], true);
  }
}

function transferSeveral(loading, n, list) {
  const bytes = 4 * COUNT[list];
  const at = loading ? readable(r[n], bytes) : writable(r[n], bytes);
  if (at < 0 || at & 3 || (!loading && list & (1 << n))) return LEFT;
  r[n] += bytes;
  copy(loading, list, at);
  return 1 + COUNT[list];
}

function push(op) {
  const bytes = 4 * COUNT[op & 511];
  const at = writable(r[SP] - bytes, bytes);
  if (at < 0) return LEFT;
  copy(0, (op & 255) | ((op & 256) << 6), at);
  r[SP] -= bytes;
  return 1 + COUNT[op & 255];
}

function pop(op) {
  const bytes = 4 * COUNT[op & 511];
  const at = writable(r[SP], bytes);
  if (at < 0) return LEFT;
  const target = op & 256 ? memory.getInt32(at + bytes - 4, true) : 0;
  if (target < 0) return LEFT; // a return from an exception
  copy(1, op & 255, at);
  r[SP] += bytes;
  return 1 + COUNT[op & 255] + (op & 256 ? jump(target) : 0);
}
