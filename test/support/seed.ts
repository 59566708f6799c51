import fc from 'fast-check';

// Properties run on one seed so that a failure repeats. Set FC_SEED and FC_RUNS to explore further.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 1), numRuns: Number(process.env.FC_RUNS ?? 200) });
