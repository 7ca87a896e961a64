// Tells the editor what the models are doing, and whether each document's findings are the whole truth about it.
import type { OpenDocument } from "../documents/open-document.ts";
import type { Omission } from "../documents/remarks.ts";
import { DOCUMENT_STATUS_NOTIFICATION, type DocumentStatus, STATUS_NOTIFICATION } from "../protocol/status.ts";
import { addLocaleCommand } from "./add-locale.ts";
import { type Context, withoutFlags } from "./context.ts";
import { messageOf } from "./diagnostics.ts";

export function publishStatus(context: Context): void {
  const { connection, scheduler } = context;
  const published = new WeakMap<OpenDocument, string>();
  scheduler.on("report", (document) => {
    const { locatedProblems: problems = [], overridden = [], nameFindings = [] } = document.setup ?? {};
    const status: DocumentStatus = {
      uri: document.text.uri,
      ...stateOf(document, context),
      model: document.isSkipped ? undefined : document.model,
      offer: addLocaleCommand(document),
      nameFinding: nameFindings[0] && messageOf(nameFindings[0]),
      problems,
      overridden,
    };
    const json = JSON.stringify(status);
    if (published.get(document) === json) return;
    published.set(document, json);
    void connection.sendNotification(DOCUMENT_STATUS_NOTIFICATION, status);
    // An editor without a status line of ours still has its log.
    if (document.setup?.skipped) connection.console.info(`${status.uri}: ${status.reason}`);
  });
  scheduler.on("status", (status) => void connection.sendNotification(STATUS_NOTIFICATION, status));
}

export function stateOf(document: OpenDocument, { scheduler }: Context): Omission {
  const { setup, problem, remarks } = document;
  if (setup?.skipped) return setup.skipped;
  if (problem)
    return { state: "failed", reason: `This document could not be checked in full: ${withoutFlags(problem)}.` };
  if (scheduler.pendingIn(document) > 0)
    return { state: "pending", reason: "The check is not finished, so more findings may come." };
  const omission = remarks?.omission;
  if (!omission) return { state: "checked", reason: `Checked with ${document.model}.` };
  // These say how to install a dictionary that is missing.
  const missing = setup?.problems.slice(setup.locatedProblems.length).map((one) => ` There is ${one}.`) ?? [];
  return { ...omission, reason: withoutFlags(omission.reason) + missing.join("") };
}
