declare module 'seedrandom/lib/tychei.js' {
  type Words = Record<'a' | 'b' | 'c' | 'd', number>;
  export default function tychei(
    seed: string,
    options: { state: Words },
  ): { int32(): number; double(): number; state(): Words };
}
