export const HOLDS = 0;
export const DIFFERS = 1;
export const COULD_NOT_RUN = 2;

export const USAGE = `Usage:
  waygate play <game module>                     Write the game as one HTML page to play
    --out <file>      Where to write it (default: beside the module)
    --watch           Serve it on 127.0.0.1, and reload it when the rules change
    --port <number>   For --watch (default: 2566)

  waygate playtest <game module>                 Play seeded games, and report faults in the rules
    --games <count>   For each number of seats (default: 100)
    --bots            Let bots play, and report each seat's share of wins
    --iterations <count>   Of each bot's search (default: 200)
    --seats <count>   Only this number of seats
    --options <json>  The options of each match
    --seed <text>     Play other games
    --max-steps <count>    A longer game counts as endless (default: 5000)
    --out <folder>    For the transcript and replay of each fault (default: playtest)
    --json            Print the report as JSON

  waygate recheck <game module> <transcripts…>   Play transcripts again and compare
    Each may be a file, a folder or a pattern such as "matches/**/*.jsonl"
    --json            Print one JSON object for each transcript
    --unclosed        Pass a transcript that lacks only its closing line
    --digest <hex>    Require this final digest
    --key <hex>       Require a fair seed, and the signature of the host with this public key
    --jobs <count>    How many files to check at once (default: one for each core)

  waygate inspect <game module> <transcript>     Write a replay as one HTML page
    --out <file>      Where to write it (default: beside the transcript)
    --seat <seat>     Hold only what this seat saw
    --spectator       Hold only what a spectator saw

  waygate serve <game modules…>                  Host matches online
    --port <number>   Default: 2567
    --host <address>  The address to listen on (default: 127.0.0.1)
    --data <folder>   Where matches are kept (default: matches)
    --redis <url>     Keep them in Redis, shared with other processes
    --public-address <name:port>   Where clients reach this one of those processes
    --trust-proxy     Take clients' addresses from X-Forwarded-For
    --origin <site>   Let this site's pages call the host
    --limit <name=n>  Change a limit, such as connections=500

The module is JavaScript, or TypeScript if tsx is installed. It exports the game by default, or as its only game.
Exit codes: 0 holds, 1 differs or has a fault, 2 could not run.`;

/** A file that this waygate cannot take has not been shown to differ. */
export function exitCodeOf(code: string): number {
  return ['unreadable', 'newer_format', 'too_large'].includes(code) ? COULD_NOT_RUN : DIFFERS;
}
