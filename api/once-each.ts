/** Passes on each distinct message only the first time. */
export function onceEach<Rest extends unknown[]>(tell: (message: string, ...rest: Rest) => void): typeof tell {
  const told = new Set<string>();
  return (message, ...rest) => {
    if (!told.has(message)) tell(message, ...rest);
    told.add(message);
  };
}
