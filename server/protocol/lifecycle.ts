import * as v from "valibot";
import { ErrorCodes, ResponseError } from "vscode-languageserver";

const POSITION = v.object({ line: v.pipe(v.number(), v.minValue(0)), character: v.pipe(v.number(), v.minValue(0)) });
export const RANGE = v.object({ start: POSITION, end: POSITION });
export const NAMED = v.object({ textDocument: v.object({ uri: v.string() }) });

/** What the specification asks of messages that come too early, too late or malformed. The library leaves it to us. */
export class Lifecycle {
  #state: "new" | "running" | "over" = "new";

  begin(): void {
    if (this.#state !== "new") throw new ResponseError(ErrorCodes.InvalidRequest, "The server is initialized already");
    this.#state = "running";
  }

  end(): void {
    this.#state = "over";
  }

  /** Throws the error that a request gets, if any. For a notification, the library logs it. */
  admit(schema: v.GenericSchema, params: unknown): void {
    if (this.#state === "new")
      throw new ResponseError(ErrorCodes.ServerNotInitialized, "The server is not initialized");
    if (this.#state === "over") throw new ResponseError(ErrorCodes.InvalidRequest, "The server is shut down");
    const issue = v.safeParse(schema, params, { abortEarly: true }).issues?.[0];
    // The issue's own message would quote the value, which may be the user's text.
    const part = issue && (v.getDotPath(issue) ?? "params");
    if (part)
      throw new ResponseError(ErrorCodes.InvalidParams, `The message was dropped, since it has no valid ${part}`);
  }
}
