export { assertNoLeak, type LeakReport, type NoLeakOptions } from './no-leak';
