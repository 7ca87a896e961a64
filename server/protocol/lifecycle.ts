import * as v from "valibot";
import { type Connection, ErrorCodes, ResponseError } from "vscode-languageserver";

const POSITION = v.object({ line: v.pipe(v.number(), v.minValue(0)), character: v.pipe(v.number(), v.minValue(0)) });
export const RANGE = v.object({ start: POSITION, end: POSITION });
export const NAMED = v.object({ textDocument: v.object({ uri: v.string() }) });

/** What the specification asks of messages that come too early, too late or malformed. The library leaves it to us. */
export class Lifecycle {
  #state: "new" | "running" | "over" = "new";
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  begin(): void {
    if (this.#state !== "new") throw new ResponseError(ErrorCodes.InvalidRequest, "The server is initialized already");
    this.#state = "running";
  }

  end(): void {
    this.#state = "over";
  }

  /** Throws the error that a request gets, if any. */
  admit(schema: v.GenericSchema, params: unknown): void {
    if (this.#state === "new")
      throw new ResponseError(ErrorCodes.ServerNotInitialized, "The server is not initialized");
    if (this.#state === "over") throw new ResponseError(ErrorCodes.InvalidRequest, "The server is shut down");
    const issue = v.safeParse(schema, params, { abortEarly: true }).issues?.[0];
    // The issue's own message would quote the value, which may be the user's text.
    if (issue)
      throw new ResponseError(ErrorCodes.InvalidParams, `The message has no valid ${v.getDotPath(issue) ?? "params"}`);
  }

  /** A notification has no answer, so one that is dropped is logged. */
  notification<Params>(schema: v.GenericSchema, handle: (params: Params) => void): (params: Params) => void {
    return (params) => {
      try {
        this.admit(schema, params);
      } catch (error) {
        this.#connection.console.warn(`A notification was dropped. ${(error as Error).message}.`);
        return;
      }
      handle(params);
    };
  }
}
