/** Formats numbers for display. */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const PREFIXES = ["", " k", " M", " G", " T", " P", " E"];
const MAX_FULL_DIGITS = 9;

/**
 * @param {number} base
 * @param {number} exponent
 */
export function power(base, exponent) {
  return base + [...String(exponent)].map((digit) => SUPERSCRIPTS[Number(digit)]).join("");
}

/**
 * Formats a count of any size: in full if it is short, and otherwise in scientific notation.
 * @param {string} digits
 * @returns {string}
 */
export function count(digits) {
  if (digits.startsWith("-")) return `−${count(digits.slice(1))}`;
  if (digits.length <= MAX_FULL_DIGITS) return Number(digits).toLocaleString("en");
  const exponent = digits.length - 1;
  // If the exponent has three digits, one decimal is dropped to keep the width.
  return `${digits[0]}.${digits.slice(1, exponent < 100 ? 4 : 3)}×${power(10, exponent)}`;
}

/** @param {number} perSecond */
export function rate(perSecond) {
  const rounded = Number(perSecond.toPrecision(3));
  if (rounded < 1000) return String(Math.round(rounded));
  const thousands = Math.floor(Math.log10(rounded) / 3);
  if (thousands >= PREFIXES.length) return power(10, Math.round(Math.log10(rounded)));
  return (rounded / 1000 ** thousands).toPrecision(3) + PREFIXES[thousands];
}

/** @param {number} level as in Speed.java */
export function speed(level) {
  if (level <= 0) return `${Math.round(60 * 2 ** level)} / s`;
  return `${level <= 9 ? 2 ** level : power(2, level)} / frame`;
}
