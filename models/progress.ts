export interface InstallProgress {
  readonly message: string;
  readonly percent: number;
  readonly isDownload?: boolean;
}

export type OnProgress = (progress: InstallProgress) => void;

/** Returns a function that takes the share of the work that is done, and reports each new percentage once. */
export function reporter(message: string, onProgress: OnProgress): (share: number) => void {
  let reported = -1;
  return (share) => {
    const percent = Math.min(100, Math.floor(100 * share));
    if (percent !== reported) onProgress({ message, percent });
    reported = percent;
  };
}
