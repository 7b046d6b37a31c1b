// The chip's memories and registers. They outlive a reset, and thumb.mjs reads them with no call to the library.

const ROM = 0;
const RAM = 32 << 10;
const RAM_BYTES = process.argv[3] === "RP2040" ? 264 << 10 : 520 << 10;
const FLASH = 1 << 20;
const FLASH_BYTES = 16 << 20;

const buffer = new ArrayBuffer(FLASH + FLASH_BYTES);

export const memory = new DataView(buffer);
export const flash = new Uint8Array(buffer, FLASH).fill(0xff);
export const registers = new Int32Array(16);

/** The offset in `memory` of so many bytes of RAM, or -1 if they are anywhere else. */
export function writable(address, bytes) {
  return address >= 0x20000000 && address <= 0x20000000 + RAM_BYTES - bytes ? address - 0x20000000 + RAM : -1;
}

/** The same for RAM, flash, or the 16 KB of ROM that both chips have. */
export function readable(address, bytes) {
  if (address >> 23 === 0x10000000 >> 23) return address - 0x10000000 + FLASH;
  return address >> 14 === 0 ? address + ROM : writable(address, bytes);
}

/** Makes a new chip of the library's use these memories, through each of its views of them. */
export function shareMemory(chip, registerFile, name) {
  new Uint32Array(buffer, ROM).set(chip.bootrom);
  for (const [prefix, start] of Object.entries({ bootrom: ROM, sram: RAM, flash: FLASH })) {
    for (const [key, view] of Object.entries(chip)) {
      if (key.startsWith(prefix) && ArrayBuffer.isView(view)) {
        chip[key] = new view.constructor(buffer, start, view.length ?? view.byteLength);
      }
    }
  }
  registerFile[name] = new Uint32Array(registers.buffer).fill(0);
}
