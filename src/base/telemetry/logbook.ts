export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

const MOST_CHARACTERS = 2000;

export interface LogEntry {
  /** The entry's position in the whole log, from 0. Dropping old entries does not change it. */
  readonly number: number;
  readonly atMilliseconds: number;
  readonly channel: string;
  readonly level: Exclude<LogLevel, 'silent'>;
  readonly text: string;
}

export type LogChannel = Record<LogEntry['level'], (...parts: unknown[]) => void>;

export interface LogbookOptions {
  /** How many entries are kept. The default is 1,000. */
  readonly capacity?: number;
  /** The level of any channel that has not been given its own. The default is `info`. */
  readonly level?: LogLevel;
  readonly now?: () => number;
  onEntry?(entry: LogEntry): void;
}

/**
 * Parts are turned into text at once, because a kept object could change and could not be freed.
 */
function textOf(part: unknown): string {
  try {
    if (part instanceof Error) {
      const { stack = '' } = part;
      return stack.includes(part.message) ? stack : `${part}\n${stack}`;
    }
    return typeof part === 'object' ? JSON.stringify(part) : String(part);
  } catch {
    return '[unprintable]';
  }
}

export function formatEntry({ atMilliseconds, level, channel, text }: LogEntry): string {
  const time = new Date(atMilliseconds).toISOString().slice(11, -1);
  return `${time} ${level.padEnd(5)} ${channel}: ${text}`;
}

/** A log with named channels, which keeps its latest entries in one ring buffer. */
export class Logbook {
  readonly #options: LogbookOptions;
  readonly #levels = new Map<string, LogLevel>();
  readonly #ring: LogEntry[] = [];
  #count = 0;

  constructor(options: LogbookOptions = {}) {
    this.#options = options;
  }

  get levels(): ReadonlyMap<string, LogLevel> {
    return this.#levels;
  }

  channel(name: string): LogChannel {
    if (!this.#levels.has(name)) this.setLevel(name, this.#options.level ?? 'info');
    const at =
      (level: LogEntry['level']) =>
      (...parts: unknown[]): void =>
        this.#write(name, level, parts);
    return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
  }

  setLevel(channel: string, level: LogLevel): void {
    this.#levels.set(channel, level);
  }

  /** Returns the entries, oldest first, whose level, channel or text has every word of `filter`. */
  entries(filter = ''): LogEntry[] {
    const words = filter.toLowerCase().split(/\s+/);
    const oldest = this.#count % Math.max(1, this.#ring.length);
    return [...this.#ring.slice(oldest), ...this.#ring.slice(0, oldest)].filter((entry) => {
      const line = `${entry.level} ${entry.channel} ${entry.text}`.toLowerCase();
      return words.every((word) => line.includes(word));
    });
  }

  #write(channel: string, level: LogEntry['level'], parts: readonly unknown[]): void {
    const { capacity = 1000, now = Date.now, onEntry } = this.#options;
    const least = this.#levels.get(channel) as LogLevel;
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(least)) return;
    const text = parts.map(textOf).join(' ').slice(0, MOST_CHARACTERS);
    const entry = { number: this.#count++, atMilliseconds: now(), channel, level, text };
    this.#ring[entry.number % capacity] = entry;
    onEntry?.(entry);
  }
}
