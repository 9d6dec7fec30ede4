// The same invented data on every run, from Park and Miller's generator.
const MODULUS = 2147483647;

/** @type {() => () => number} */
export function seededIntegers() {
  let state = 1;
  return () => {
    state = (state * 48271) % MODULUS;
    return state;
  };
}

/** Between 0 and 1.
 * @type {() => () => number} */
export function seededShares() {
  const next = seededIntegers();
  return () => next() / MODULUS;
}
