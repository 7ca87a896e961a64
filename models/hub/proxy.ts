// Which proxy the environment names, read as curl and the hub's own client read it. `proxy-agent` would by itself speak
// TLS to a proxy that has no scheme, and would not apply NO_PROXY to subdomains.

/** The proxy's URL, or "" for a direct connection. */
export function proxyFor(address: string, env: NodeJS.ProcessEnv = process.env): string {
  const url = new URL(address);
  const scheme = url.protocol.slice(0, -1);
  const first = (...names: string[]): string =>
    names.flatMap((name) => [env[name]?.trim(), env[name.toUpperCase()]?.trim()]).find(Boolean) ?? "";
  // npx hands npm's own proxy settings down in the npm_config variables.
  const proxy = first(`${scheme}_proxy`, "all_proxy", `npm_config_${scheme}_proxy`, "npm_config_proxy");
  const exceptions = first("no_proxy", "npm_config_noproxy")
    .toLowerCase()
    .split(/[\s,]+/);
  if (!proxy || exceptions.some((entry) => covers(entry, url))) return "";
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

/** An entry of NO_PROXY is `*`, or a domain with its subdomains, with or without a port. */
function covers(entry: string, { hostname, port, protocol }: URL): boolean {
  const domain = entry.replace(/^\*?\./, "");
  const names = [
    hostname.replace(/^\[|\]$/g, ""),
    hostname,
    `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`,
  ];
  return entry === "*" || (domain !== "" && names.some((name) => `.${name}`.endsWith(`.${domain}`)));
}
