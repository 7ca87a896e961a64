/** Every way to cut a word in two parts that have at least so many letters. */
export function cutsOf(word: string, shortest = 1): [first: string, second: string][] {
  const cuts: [string, string][] = [];
  for (let at = shortest; at <= word.length - shortest; at++) cuts.push([word.slice(0, at), word.slice(at)]);
  return cuts;
}
