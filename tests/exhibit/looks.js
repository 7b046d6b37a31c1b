// What would keep the page off a wall: words that are cut off, overlap, are small, are faint, or were never filled in;
// and buttons too small for a finger.
() => {
  const faults = [];
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => sum + weight * linear(channels(colour)[index] / 255), 0);
  const backdrop = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? backdrop(element.parentElement) : colour;
  };
  const within = (box, frame) =>
    box.left >= frame.left - 1 &&
    box.right <= frame.right + 1 &&
    box.top >= frame.top - 1 &&
    box.bottom <= frame.bottom + 1;
  const phone = innerWidth < 540; // whose matter scrolls
  const screen = new DOMRect(0, 0, innerWidth, phone ? Infinity : innerHeight);
  document.body.style.height = phone ? "auto" : "";

  const written = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode.data.trim();
    const element = walker.currentNode.parentElement;
    if (!text || !element.checkVisibility() || element.closest(".unseen")) continue;
    const style = getComputedStyle(element);
    const fault = (what) => faults.push(`${what}: ${text}`);

    if (/undefined|NaN|null|\[object|[{}]|^\w+(\.[a-z_]+)+$/.test(text)) fault("not filled in");
    if (parseFloat(style.fontSize) < Math.max(1.29 * rem, 14)) fault("too small");
    const [lighter, darker] = [luminance(style.color), luminance(backdrop(element))].sort((a, b) => b - a);
    if ((lighter + 0.05) / (darker + 0.05) < 4.5) fault("too faint");

    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const frame = element.closest(
      ".cells li, .stamp, .slip, .card, .matter, .actions button, .prompt, .letterhead, .cabinet, .keys",
    );
    for (const line of range.getClientRects()) {
      const ink = new DOMRect(line.x, line.y + line.height * 0.25, line.width, line.height * 0.55);
      if (!within(ink, frame.getBoundingClientRect()) || !within(ink, screen)) fault("out of bounds");
      const overlaps = (other) =>
        ink.left < other.right - 1 && other.left < ink.right - 1 && ink.top < other.bottom && other.top < ink.bottom;
      if (written.some(overlaps)) fault("overlapping");
      written.push(ink);
    }
  }
  for (const part of document.querySelectorAll(".matter, .card, .letterhead, .screen")) {
    if (part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1) {
      faults.push(`overfull: ${part.className}`);
    }
  }
  const bench = document.getElementById("bench").getBoundingClientRect();
  for (const part of document.querySelectorAll("#logo, .cabinet")) {
    if (part.checkVisibility() && !within(part.getBoundingClientRect(), bench)) faults.push("overfull: bench");
  }
  for (const button of document.querySelectorAll("button:enabled")) {
    const { width, height } = button.getBoundingClientRect();
    if (button.checkVisibility() && Math.min(width, height) < 44) faults.push(`hard to touch: ${button.textContent}`);
  }
  document.body.style.height = "";
  return faults;
};
