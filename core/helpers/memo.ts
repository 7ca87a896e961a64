/**
 * Remembers about the last `size` results, none of which may be undefined. It is asked millions of times for a long
 * text, where the bookkeeping of an exact least-recently-used order costs more than the look-up.
 */
export function memoized<T>(size: number, compute: (key: string) => T): (key: string) => T {
  let [recent, older] = [new Map<string, T>(), new Map<string, T>()];
  return (key) => {
    let value = recent.get(key);
    if (value !== undefined) return value;
    value = older.get(key) ?? compute(key);
    if (recent.size >= size / 2) [recent, older] = [new Map(), recent];
    recent.set(key, value);
    return value;
  };
}

/** The value under a key, which is computed and stored if there is none yet. */
export function cached<K, V>(
  map: { has(key: K): boolean; get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  compute: () => V,
): V {
  if (!map.has(key)) map.set(key, compute());
  return map.get(key) as V;
}
