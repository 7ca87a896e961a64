// Who may speak to the server, and how much they may send.
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";

export const LONGEST_TEXT = 2_000_000;
const LARGEST_BODY = 20_000_000;
/** Any other name may be that of a web site which has pointed itself at this machine. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;
/** Add-ons and desktop apps have schemes of their own. A sandboxed or saved page has the origin "null". */
const APP_ORIGIN = /^(?!(?:https?|file|ftp|ip[fn]s):)[a-z][\w+.-]*:\/\//i;
const [NONE, SELF] = ["'none'", "'self'"];

export function refuse(status: 403 | 413, message: string): never {
  throw new HTTPException(status, { message });
}

export function withinLimit(text: string): string {
  return text.length > LONGEST_TEXT ? refuse(413, `a text may have ${LONGEST_TEXT / 1e6} million characters`) : text;
}

export function guards(origins: readonly string[]): MiddlewareHandler[] {
  const admit: MiddlewareHandler = ({ req }, next) => {
    const { host = "", origin, "sec-fetch-site": site = "" } = req.header();
    const isOwnPage = origin === `http://${host}`;
    if (!OWN_HOST.test(host)) refuse(403, "this server answers only to the names 127.0.0.1 and localhost");
    if (req.path.startsWith("/page/") && !isOwnPage) refuse(403, "only the server's own page may do this");
    // A page's images and scripts are asked for with no origin. So is a link, which may lead to our page.
    const isWelcome = origin
      ? isOwnPage || APP_ORIGIN.test(origin) || origins.includes(origin)
      : !site.endsWith("-site") || req.path === "/";
    return isWelcome ? next() : refuse(403, "a web page is served only if --allow-origin names it");
  };
  // CodeMirror puts its styles into the page.
  const sources = { scriptSrc: [SELF], connectSrc: [SELF], styleSrc: [SELF, "'unsafe-inline'"], imgSrc: ["data:"] };
  return [
    secureHeaders({ contentSecurityPolicy: { defaultSrc: [NONE], ...sources }, xFrameOptions: "DENY" }),
    admit,
    cors({ origin: (origin) => origin }),
    bodyLimit({ maxSize: LARGEST_BODY, onError: () => refuse(413, `a request may have ${LARGEST_BODY / 1e6} MB`) }),
    (c, next) => next().then(() => c.header("Cache-Control", "no-store")),
  ];
}
