// The only code in the product that opens a network connection. Node's `fetch` knows no proxy before version 24.
import { existsSync, readFileSync } from "node:fs";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import tls from "node:tls";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";

const MOST_REDIRECTS = 10;
/** Where other tools look for a private certificate authority. Node itself reads only the first. */
const AUTHORITY_VARIABLES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"];

/** The answer to a GET, after any redirects. Each may lead through another proxy, or none. */
export async function get(
  address: string,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const ca = authorities();
  for (let url = new URL(address), redirects = 0; ; redirects++) {
    const proxy = getProxyForUrl(url.href);
    const [client, Agent] = url.protocol === "https:" ? [https, HttpsProxyAgent] : [http, HttpProxyAgent];
    const agent = proxy ? new Agent(proxy, { ca, signal }) : undefined;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      client.get(url, { headers, signal, agent, ca }, resolve).on("error", reject);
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
