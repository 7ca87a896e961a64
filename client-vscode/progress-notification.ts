import { type Progress, ProgressLocation, window } from "vscode";

/** Work that is over sooner than this would only make a notification flash. */
const DELAY_MS = 400;

/** A notification with a progress bar and a button to cancel. */
export class ProgressNotification {
  readonly #timer: NodeJS.Timeout;
  #bar?: Progress<{ increment: number; message?: string }>;
  #close?: () => void;
  #shown = 0;
  #latest: [percent: number, message?: string] = [0];

  constructor(title: string, onCancel: () => void) {
    const options = { location: ProgressLocation.Notification, title: `nlmspell: ${title}`, cancellable: true };
    this.#timer = setTimeout(() => {
      void window.withProgress(options, (bar, token) => {
        token.onCancellationRequested(onCancel);
        this.#bar = bar;
        this.report(...this.#latest);
        return new Promise<void>((resolve) => (this.#close = resolve));
      });
    }, DELAY_MS);
  }

  report(percent: number, message?: string): void {
    this.#latest = [percent, message];
    if (!this.#bar) return;
    this.#bar.report({ increment: Math.max(0, percent - this.#shown), message });
    this.#shown = Math.max(percent, this.#shown);
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#close?.();
  }
}
