// The only code in the product that opens a network connection. Node's `fetch` knows no proxy before version 24.
import { existsSync, readFileSync } from "node:fs";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import tls from "node:tls";
import { ProxyAgent } from "proxy-agent";
import { proxyFor } from "./proxy.ts";

const MOST_REDIRECTS = 10;
/** Where other tools look for a private certificate authority. Node itself reads only the first. */
const AUTHORITY_VARIABLES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"];

interface RequestOptions {
  readonly headers: Record<string, string>;
  /** Goes only to the origin of the first address. The hub redirects to storage hosts, which must not see it. */
  readonly token?: string;
  readonly signal: AbortSignal;
  /** Ends a handshake with a SOCKS proxy, which the signal does not reach. */
  readonly timeoutMs: number;
}

/** The answer to a GET, after any redirects. Each may lead through another proxy, or none. */
export async function get(
  address: string,
  { headers, token, signal, timeoutMs }: RequestOptions,
): Promise<IncomingMessage> {
  const ca = authorities();
  const agent = new ProxyAgent({ getProxyForUrl: (url) => proxyFor(url), ca, signal, timeout: timeoutMs });
  for (let url = new URL(address), redirects = 0; ; redirects++) {
    // A password in the address uses the same header, and wins.
    const sendsToken = token && url.origin === new URL(address).origin && !url.username;
    const options = {
      headers: sendsToken ? { ...headers, authorization: `Bearer ${token}` } : headers,
      signal,
      agent,
      ca,
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === "https:" ? https : http).get(url, options, resolve).on("error", reject);
    });
    const {
      statusCode = 0,
      headers: { location },
    } = response;
    if (statusCode < 300 || statusCode >= 400 || !location || redirects === MOST_REDIRECTS) return response;
    response.destroy();
    url = new URL(location, url);
  }
}

function authorities(): string[] {
  // From Node 22.15 on, those that the system trusts can be had too.
  const system = (tls as { getCACertificates?(type: string): string[] }).getCACertificates?.("system") ?? [];
  const files = AUTHORITY_VARIABLES.flatMap((name) => process.env[name] || []).filter(existsSync);
  return [...tls.rootCertificates, ...system, ...files.map((path) => readFileSync(path, "utf8"))];
}
