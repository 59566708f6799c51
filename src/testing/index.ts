export { assertNoLeak, type LeakReport, type NoLeakOptions } from './no-leak';
export { playtest } from './playtest/playtest';
export type { PlaytestFault, PlaytestOptions, PlaytestReport } from './playtest/types';
