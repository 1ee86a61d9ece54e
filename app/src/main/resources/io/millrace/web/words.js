// Figures in words. What is null is unknown, and is never shown as zero.

export const UNKNOWN = "–";

const known = (format) => (value) =>
  value === null || value === undefined ? UNKNOWN : format(value);
const digits = (options) => new Intl.NumberFormat("en", options).format;
const whole = digits({ maximumFractionDigits: 0 });
const two = digits({ maximumSignificantDigits: 2 });
const three = digits({ maximumSignificantDigits: 3 });
const rough = (value) => (Math.abs(value) < 10 ? two(value) : whole(value));

export const short = known(digits({ notation: "compact", maximumSignificantDigits: 3 }));
export const number = known((value) => (Math.abs(value) < 100 ? three(value) : whole(value)));
export const rate = known((value) => `${value < 1e5 ? rough(value) : short(value)}/s`);
export const percent = known((value) => `${value.toFixed(1)}%`);
export const share = known((value) => `${whole(100 * value)}%`);

export const time = known((seconds) => {
  if (seconds === 0) return "0 s";
  if (seconds < 0.001) return `${rough(seconds * 1e6)} µs`;
  if (seconds < 1) return `${rough(seconds * 1e3)} ms`;
  if (seconds < 120) return `${rough(seconds)} s`;
  if (seconds < 7200) return `${rough(seconds / 60)} min`;
  return seconds < 172800 ? `${rough(seconds / 3600)} h` : `${rough(seconds / 86400)} days`;
});

export const bytes = known((value) => {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, value)) / 3));
  return `${three(value / 1000 ** power)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
});

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

const DAY = { month: "short", day: "numeric" };
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const date = (options) => {
  const { format } = new Intl.DateTimeFormat("en", options);
  return known((epochSeconds) => format(1000 * epochSeconds));
};

export const day = date(DAY);
export const minute = date(CLOCK);
export const second = date({ ...CLOCK, second: "2-digit" });
export const moment = date({ ...DAY, ...CLOCK, second: "2-digit" });

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A constant's name, such as THREADS_AND_CPU, as a label. */
export const label = (name) =>
  sentence(name.toLowerCase().replaceAll("_", " ")).replace(/\b(cpu|gc|mb)\b/gi, (it) =>
    it.toUpperCase(),
  );
