import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';

const CLEAR_LINE = '\r\x1b[K';
const REDRAW_MS = 100;

interface Terminal {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** One line that shows how far a job has got. It is drawn only on a terminal. */
export class ProgressLine {
  private drawnAt = -Infinity;

  constructor(private readonly terminal: Terminal = process.stderr) {}

  show(text: () => string): void {
    if (!this.terminal.isTTY || performance.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = performance.now();
    this.terminal.write(CLEAR_LINE + text());
  }

  wipe(): void {
    if (this.terminal.isTTY) this.terminal.write(CLEAR_LINE);
  }
}

/** A file's text in pieces, with its progress. */
export async function* readWithProgress(path: string, terminal?: Terminal): AsyncGenerator<string> {
  const { size } = await stat(path);
  const stream = createReadStream(path, 'utf8');
  const progress = new ProgressLine(terminal);
  const describe = (): string => {
    // A pipe has no size.
    const share = size >= stream.bytesRead ? ` (${Math.floor((100 * stream.bytesRead) / size)}%)` : '';
    return `Rechecking: ${(stream.bytesRead / 1e6).toFixed(1)} MB${share}`;
  };
  try {
    for await (const chunk of stream) {
      progress.show(describe);
      yield chunk;
    }
  } finally {
    progress.wipe();
  }
}
