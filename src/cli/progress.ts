import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';

const CLEAR_LINE = '\r\x1b[K';
const REDRAW_MS = 100;

interface Terminal {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** A file's text in pieces. On a terminal, one line shows how far it has got, and is wiped at the end. */
export async function* readWithProgress(path: string, terminal: Terminal = process.stderr): AsyncGenerator<string> {
  const { size } = await stat(path);
  const stream = createReadStream(path, 'utf8');
  let drawnAt = -Infinity;
  try {
    for await (const chunk of stream) {
      if (terminal.isTTY && performance.now() - drawnAt >= REDRAW_MS) {
        drawnAt = performance.now();
        // A pipe has no size.
        const share = size >= stream.bytesRead ? ` (${Math.floor((100 * stream.bytesRead) / size)}%)` : '';
        terminal.write(`${CLEAR_LINE}Rechecking: ${(stream.bytesRead / 1e6).toFixed(1)} MB${share}`);
      }
      yield chunk;
    }
  } finally {
    if (terminal.isTTY) terminal.write(CLEAR_LINE);
  }
}
